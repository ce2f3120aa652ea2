// A page as it is read, and where its links, dice and pictures lead.
import { byId, el, intercept } from "../../core/dom.js";
import { ask } from "../../core/link.js";
import { call, LOOKING_AS } from "../../core/server.js";
import { isGM, isWatching, state } from "../../core/state.js";
import { shutPanels } from "../../hud/panels.js";
import { act } from "../../ui/act.js";
import { toast } from "../../ui/notices.js";
import { building, gallery } from "../index.js";
import { UNCAPTIONED } from "./links.js";
import { markWords } from "./places.js";

const body = byId("page-text");
/** The page that is laid out, or on its way. */
let current = "";
let [busy, outdated] = [false, false];
/** How each page was last laid out, for when the connection is down. @type {Map<string, {text: string, html: string}>} */
const laidOut = new Map();
/** The words to mark, and how to scroll to the reader's place until they move themselves. @type {{sought?: string, scroll?: () => void}} */
let arrival = {};
let arrivals = 0;

/** For the page that is opened next. @param {typeof arrival} how */
export function arriveBy(how) {
  arrival = how;
  arrivals++;
}

/** @param {string} id @param {string} why */
function withoutServer(id, why) {
  const [text, kept] = [state.view.pages[id]?.text ?? "", laidOut.get(id)];
  if (kept?.text === text) return kept.html;
  return (
    el("p", "quiet", `${why} This is the page as it was typed.`).outerHTML + el("p", "plain", text).outerHTML
  );
}

/** All that the server lays a page out from. @param {string} id */
export function sourcesOf(id) {
  const { pages, pictures, scenes } = state.view;
  const titles = Object.values(pages).map(({ title }) => title);
  return [
    id,
    arrivals,
    pages[id].text,
    `${titles}`,
    pictures,
    `${isGM() && Object.keys(scenes)}`,
    state.link === "up",
  ];
}

/** @param {string} id */
export async function layOut(id) {
  if (id !== current) body.replaceChildren();
  [current, outdated] = [id, true];
  if (busy) return;
  busy = true;
  while (outdated) {
    outdated = false;
    const [asked, text] = [current, state.view.pages[current]?.text];
    const { result, error } = await call(`pages/${asked}`);
    if (asked !== current) continue;
    if (result) laidOut.set(asked, { text, html: result.html });
    const html = result ? result.html : withoutServer(asked, error?.message ?? "");
    // Morphed, so that a reader keeps their place while another writes.
    const { Idiomorph } = /** @type {any} */ (globalThis);
    Idiomorph.morph(body, html || '<p class="quiet">Nothing is written here yet.</p>', {
      morphStyle: "innerHTML",
    });
    markWords(arrival.sought ?? "");
    arrival.scroll?.();
  }
  busy = false;
}

/** The log is on another tab, so the total is shown here too. @param {HTMLElement} control @param {string} dice */
function roll(control, dice) {
  if (isWatching() || LOOKING_AS) return toast("This screen can only watch.");
  act({ type: "roll", dice, private: !state.view.pages[current]?.everyone }, ({ total }) => {
    if (control.nextSibling instanceof HTMLOutputElement) control.nextSibling.remove();
    control.after(el("output", {}, `${total}`));
  });
}

/** @param {string} scene */
async function goTo(scene) {
  if (scene !== state.view.scene.id && (await act({ type: "view_scene", scene })).error) return false;
  shutPanels();
  return true;
}

/** @param {string} id */
async function goToPin(id) {
  const [{ result, error }, kit] = await Promise.all([ask({ type: "pins" }), building.load()]);
  const pin = result?.pins.find((/** @type {{id: string}} */ each) => each.id === id);
  if (!pin) toast(error?.message ?? "That pin is no longer on any map.");
  else if (await goTo(pin.scene)) kit?.showPin(id);
}

export function prepareReader() {
  body.onclick = (event) => {
    const control = event.target instanceof Element && event.target.closest("a[href='#'], button");
    if (!(control instanceof HTMLElement)) return;
    event.preventDefault();
    const { dice, scene, pin, picture } = control.dataset;
    const words = control.querySelector("img")?.alt ?? control.textContent ?? "";
    if (dice) roll(control, dice);
    else if (scene) goTo(scene);
    else if (pin) goToPin(pin);
    else if (picture) gallery.load().then((kit) => kit?.open(picture, words === UNCAPTIONED ? "" : words));
  };
  // A picture that comes late moves what is under it.
  intercept(body, ["load"], () => arrival.scroll?.());
  intercept(window, ["wheel", "pointerdown", "keydown"], () => delete arrival.scroll);
}
