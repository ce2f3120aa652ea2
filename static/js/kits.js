// Code that most screens never need, and that is fetched when one does.
import { el, find, staticUrl } from "./dom.js";
import { toast } from "./hud/toast.js";
import { changed } from "./state.js";

/** It goes before the phone's rules, which have the last word. @param {string} sheet */
function styled(sheet) {
  return new Promise((onload, onerror) => {
    const link = el("link", { rel: "stylesheet", href: staticUrl(`css/${sheet}.css`), onload, onerror });
    find("link[href*='phone.css']", HTMLElement).before(link);
  });
}

/**
 * @template {{prepare(): void}} T
 * @param {() => Promise<T>} fetchIt
 * @param {string[]} sheets
 */
function kit(fetchIt, ...sheets) {
  /** @type {Promise<T | null> | null} */
  let coming = null;
  const own = {
    /** Null until it has come. */
    now: /** @type {T | null} */ (null),
    /** Null if it cannot be had. */
    load() {
      coming ??= Promise.all([fetchIt(), ...sheets.map(styled)]).then(([module]) => arrive(module), fail);
      return coming;
    },
  };
  /** @param {T} module */
  function arrive(module) {
    module.prepare();
    own.now = module;
    changed();
    return module;
  }
  function fail() {
    coming = null;
    // A browser may remember that an import failed for as long as the page lives.
    toast("Part of this page could not be fetched. Reload it.");
    return null;
  }
  return own;
}

export const building = kit(() => import("./tools/building.js"));
export const cards = kit(() => import("./cards/index.js"), "cards", "planner", "reveal");
export const claims = kit(() => import("./hud/claims.js"));
export const history = kit(() => import("./history/index.js"), "history");
export const keyboard = kit(() => import("./keyboard/index.js"), "keyboard");
export const leading = kit(() => import("./shared/leading.js"));
export const sharing = kit(() => import("./shared/index.js"));
