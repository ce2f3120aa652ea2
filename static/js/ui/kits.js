// Code that most screens never need, and the kit that the table's rule set may bring.
/** @import {RuleKit} from "../core/types.js" */
import { el, find } from "../core/dom.js";
import { changed } from "../core/state.js";
import { toast } from "./notices.js";

const NOT_FETCHED = "Part of this page could not be fetched. Reload it.";

/** @type {RuleKit} */
export let ruleKit = {};

/** Before the first view. The table plays on without a kit that is broken. */
export async function loadRuleKit() {
  const { ruleKit: url } = document.body.dataset;
  try {
    if (url) ruleKit = await import(url);
  } catch (error) {
    toast(NOT_FETCHED);
    console.error(error);
  }
}

/** It goes before the phone's rules, which have the last word. @param {string} href */
function styled(href) {
  return new Promise((onload, onerror) => {
    const link = el("link", { rel: "stylesheet", href, onload, onerror });
    find("link[href*='phone.css']", HTMLElement).before(link);
  });
}

/**
 * A module that is fetched, with the styles at these addresses, when it is first needed.
 * @template {{prepare?(): void} & Record<string, unknown>} T
 * @param {() => Promise<T>} fetchIt
 * @param {string[]} sheets
 */
export function lazyKit(fetchIt, ...sheets) {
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
    module.prepare?.();
    own.now = module;
    changed();
    return module;
  }
  function fail() {
    coming = null;
    // A browser may remember that an import failed for as long as the page lives.
    toast(NOT_FETCHED);
    return null;
  }
  return own;
}
