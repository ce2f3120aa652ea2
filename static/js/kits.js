// Code that most screens never need, and that is fetched when one does.
import { toast } from "./hud/toast.js";
import { changed } from "./state.js";

/**
 * @template {{prepare(): void}} T
 * @param {() => Promise<T>} fetchIt
 */
function kit(fetchIt) {
  /** @type {Promise<T | null> | null} */
  let coming = null;
  const own = {
    /** Null until it has come. */
    now: /** @type {T | null} */ (null),
    /** Null if it cannot be had. */
    load() {
      coming ??= fetchIt().then(arrive, fail);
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
export const cards = kit(() => import("./cards/index.js"));
