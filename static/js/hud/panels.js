// The side panels and the dialog. The server renders them; this keeps them fresh.

import { bringIntoView, canvas } from "../core/camera.js";
import { all, button, byId, copy, find, intercept } from "../core/dom.js";
import { ARROWS, middle } from "../core/grid.js";
import { actor, cast, isGM, isOn, standingStill, state, switchTo, whenNew } from "../core/state.js";
import { fieldInUse, isBeingEdited } from "../core/typing.js";
import { colourOf } from "../draw/token_colours.js";
import { openTool } from "../tools/toolbox.js";
import { act, refuse } from "../ui/act.js";
import { isHeld } from "../ui/contents.js";
import { ruleKit } from "../ui/kits.js";
import { toast } from "../ui/notices.js";
import { chime } from "./banner.js";
import { goTo } from "./header.js";
import { watchPosts } from "./posts.js";

const side = byId("side");
const dialog = find("#dialog", HTMLDialogElement);
let openTab = "log";
let outdated = false;
/** The field that the last refresh left alone, since it had the focus. @type {Element | null} */
let passedOver = null;

export const sheetToken = () => state.selected ?? actor()?.[0] ?? "";

function sheetShows() {
  const { tokens, seats, table } = state.view;
  const token = tokens[sheetToken()];
  return [sheetToken(), standingStill(token), isGM() && token?.move_points_left, seats, table];
}

let latest = { seq: -1, tokens: {}, cast: {}, news: 0 };

/** Counts the patches, but for plain moves. A rule set's panel may go by what is in no view. */
export function news() {
  const { seq, tokens } = state.view;
  if (seq === latest.seq) return latest.news;
  const moved = seq === latest.seq + 1 && tokens !== latest.tokens && cast() === latest.cast;
  latest = { seq, tokens, cast: cast(), news: latest.news + (moved ? 0 : 1) };
  return latest.news;
}

/** What each panel shows. Each refresh is work for the server, so none is made in vain. @type {Record<string, (view: typeof state.view) => unknown[]>} */
const SHOWS = {
  sheet: sheetShows,
  tokens: ({ turn, areas, fixtures, seats, library }) => [cast(), turn, areas, fixtures, seats, library],
  scenes: ({ scenes, scene, seats }) => [scenes, scene, seats, state.selected],
  rules: ({ turn }) => [news(), turn],
  settings: ({ table, scene, seats }) => [table, scene, seats],
};

function refresh() {
  outdated = state.link === "down";
  if (outdated) return;
  find("#selected", HTMLInputElement).value = sheetToken();
  const panel = find(`[data-panel=${openTab}]`, HTMLElement);
  if ("byKit" in panel.dataset) ruleKit.panel?.(panel);
  else panel.dispatchEvent(new Event("refresh"));
}

function catchUp() {
  // On a phone the panels may be shut.
  const onScreen = () => !document.hidden && find(`[data-panel=${openTab}]`, HTMLElement).offsetParent;
  // A panel comes from the server, which already knows how a reveal ends.
  if (outdated && !state.revealing && onScreen()) refresh();
}

/** @param {string} name */
export function showTab(name) {
  openTab = name;
  for (const tab of all("[data-tab]"))
    Object.assign(tab, {
      ariaSelected: `${tab.dataset.tab === name}`,
      tabIndex: tab.dataset.tab === name ? 0 : -1,
    });
  for (const panel of all("[data-panel]")) panel.hidden = panel.dataset.panel !== name;
  refresh();
}

/** Also on a phone, where the panels may be shut. @param {string} name */
export function openPanel(name) {
  side.classList.add("open");
  showTab(name);
}

/** On a phone, to make room for aiming. */
export const shutPanels = () => side.classList.remove("open");

/** On a phone, an open page has the whole screen. */
export const coversMat = () => getComputedStyle(side).position === "absolute";

/** The notices go with whichever of the mat and the panel is in sight. */
function keepNoticesInSight() {
  const notices = find(".notices", HTMLElement);
  const home = notices.nextSibling;
  byId("to-mat").onclick = () => {
    shutPanels();
    canvas.focus();
  };
  new ResizeObserver(() => {
    if (coversMat() === side.contains(notices)) return;
    if (coversMat()) side.prepend(notices);
    else home?.before(notices);
  }).observe(side);
}

/** @param {MouseEvent} event */
function click({ target }) {
  if (!(target instanceof Element)) return;
  const control = target.closest(
    "[data-command], [data-send], [data-hazard], [data-token-kind], [data-select], [data-save], [data-copy], [data-preference]",
  );
  if (!(control instanceof HTMLElement)) return;
  const { command, send, hazard, tokenKind, select, ...fields } = control.dataset;
  if (command) act({ type: command, ...fields });
  else if (send) act(JSON.parse(send));
  else if (hazard) openTool("hazard", hazard);
  else if (tokenKind) openTool("token", tokenKind);
  else if (select) goTo(select);
  else if (fields.save) save(fields.save, fields.saved);
  else if (control instanceof HTMLInputElement) {
    switchTo(control.id, control.checked);
    if (control.checked && control.id === "chime") chime();
  } else copy(control);
}

/** @param {string} token @param {string | undefined} saved The name that the library has it under. */
function save(token, saved) {
  /** @param {boolean} replace */
  const saving = (replace) => () => act({ type: "save_token", token, replace });
  if (!saved) return saving(false)();
  toast(
    `The library already has “${saved}”.`,
    button("Keep both", saving(false)),
    button("Replace it", saving(true)),
  );
}

/** @param {Node} node @returns {node is HTMLFormElement} */
const holdsTyping = (node) =>
  node instanceof HTMLFormElement && ("reset" in node.dataset || "unsent" in node.dataset);

/** The server's portraits get the colours that their tokens have on the mat. */
function colourPieces() {
  const named = new Map(Object.values(state.view.tokens).map((token) => [token.name, token]));
  for (const piece of all("[data-piece]")) {
    const token = named.get(piece.dataset.piece ?? "");
    if (token && !token.thing) piece.style.backgroundColor = colourOf(token);
  }
}

function watchHtmx() {
  const { defaults } = /** @type {any} */ (globalThis).Idiomorph;
  // Idiomorph prefers this call, and Chromium crashes the tab if it moves an open <details>.
  Reflect.deleteProperty(Element.prototype, "moveBefore");
  // A refresh must not take away what is being typed, or close what was opened.
  document.body.addEventListener("htmx:beforeSwap", (event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    defaults.ignoreActiveValue = fieldInUse() !== null;
    // To move a field is to blur it, which would save what is half typed.
    if (detail.target === dialog || !(isBeingEdited(detail.target) || isHeld(detail.target))) return;
    detail.shouldSwap = false;
    outdated = true;
  });
  for (const type of ["pointerup", "change", "focusout"])
    side.addEventListener(type, () => setTimeout(catchUp, 50));
  /** @param {Node} old @param {Node} fresh */
  defaults.callbacks.beforeNodeMorphed = (old, fresh) =>
    !(holdsTyping(old) && fresh instanceof Element && old.id === fresh.id);
  /** @param {string} name @param {Element} element */
  defaults.callbacks.beforeAttributeUpdated = (name, element) =>
    name !== "open" &&
    !element.matches("[data-preference]") &&
    !(name === "value" && element.matches("[data-blank]"));
  document.body.addEventListener("refused", (event) => {
    const { code, message, unplaced, anyway, again, about } = /** @type {CustomEvent} */ (event).detail;
    // The Scenes panel goes on to ask for the place.
    if (unplaced) return;
    const label =
      event.target instanceof HTMLElement &&
      (event.target.dataset.label ?? event.target.querySelector(".field")?.firstChild?.textContent?.trim());
    const worded = label ? `${label}: ${message.replace(/^\w+(\.[^:]*)?: /, "")}` : message;
    refuse({ code, message: worded, anyway }, about, again);
    refresh();
  });
  document.body.addEventListener("htmx:sendError", ({ target }) => {
    if (target instanceof Element && target.matches("[hx-post], #invite"))
      toast("The connection is down. Try again.");
    else outdated = true;
  });
  // Its patch may have come while the form was still held back from refreshes.
  document.body.addEventListener("saved", refresh);
  document.body.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target === dialog && !dialog.open) dialog.showModal();
    passedOver = document.activeElement;
    colourPieces();
    for (const box of all("[data-preference]")) Object.assign(box, { checked: isOn(box.id) });
  });
}

export function showPanels() {
  // A change is followed by a refresh of its own.
  side.addEventListener("change", () => {
    passedOver = null;
  });
  side.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLInputElement && "replaced" in target.dataset) target.select();
  });
  side.addEventListener("focusout", ({ target }) => target === passedOver && refresh());
  // What opens at the foot of a panel would be out of sight.
  intercept(side, ["toggle"], ({ target }) => {
    if (target instanceof Element && target.matches("[data-reveal][open]"))
      target.scrollIntoView({ block: "nearest" });
  });
  watchHtmx();
  watchPosts();
  keepNoticesInSight();
  document.body.addEventListener("click", click);
  for (const [index, tab] of all("[data-tab]").entries()) {
    const name = tab.dataset.tab ?? "";
    const panel = find(`[data-panel=${name}]`, HTMLElement);
    Object.assign(panel, { id: `panel-${name}`, ariaLabel: tab.textContent?.trim() });
    tab.setAttribute("aria-controls", panel.id);
    tab.onkeydown = ({ key }) => {
      const tabs = all("[data-tab]");
      const next = ARROWS[key]?.[0] && tabs.at((index + ARROWS[key][0]) % tabs.length);
      if (!next) return;
      next.focus();
      openPanel(next.dataset.tab ?? "");
    };
    tab.onclick = () => {
      const height = canvas.clientHeight;
      // On a phone the panels are a sheet, which the open tab closes again.
      side.classList.toggle("open", name !== openTab || !side.classList.contains("open"));
      showTab(name);
      const own = actor()?.[1];
      if (own && canvas.clientHeight < height) bringIntoView(middle(own));
    };
  }
  for (const [name, shows] of Object.entries(SHOWS))
    whenNew(
      () => [...shows(state.view), state.revealing],
      () => {
        if (name !== openTab) return;
        outdated = true;
        catchUp();
      },
    );
  whenNew(() => [state.link], catchUp);
  document.addEventListener("visibilitychange", catchUp);
  new ResizeObserver(catchUp).observe(side);
  showTab(openTab);
}
