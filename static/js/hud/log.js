/** @import {Line} from "../core/types.js" */

import { button, byId, el, find } from "../core/dom.js";
import { isWatching, state, whenNew } from "../core/state.js";
import { act } from "../ui/act.js";
import { announce, toast } from "../ui/notices.js";
import { holdsNumber } from "../ui/numbers.js";

const list = byId("log");
const scroller = find("[data-panel=log]", HTMLElement);
const tab = find("[data-tab=log]", HTMLElement);
const MOST_SPOKEN = 10;
const more = byId("more-log");
let following = true;
/** Where it was last scrolled to, and how tall it was. */
let place = [0, 0];

/** The GM's last word on what a line dealt. @param {Line} line */
function overruling({ blow, rulings = {}, harmless }) {
  const amount = el("input", {
    inputMode: "numeric",
    autocomplete: "off",
    placeholder: "Any",
    ariaLabel: "Damage",
    required: true,
  });
  amount.dataset.min = "0";
  /** @param {string | number} damage */
  const rule = async (damage) => {
    box.open = Boolean((await act({ type: "overrule", blow, damage })).error);
  };
  const names = { none: "None", half: "Half", full: "Full", ...rulings };
  const shares = Object.entries(names)
    .filter(([share]) => !harmless || share in rulings)
    .map(([share, name]) => button(name, () => rule(share)));
  const form = el("form", "row", ...shares, ...(harmless ? [] : [amount, el("button", {}, "Set")]));
  form.onsubmit = (event) => {
    event.preventDefault();
    if (holdsNumber(amount)) rule(Number(amount.value));
    else toast("Damage: type the whole amount, such as 12.");
  };
  const box = el("details", "overrule", el("summary", {}, "Overrule"), form);
  return box;
}

/** @param {Line} line */
export function lineItem(line) {
  const spans = line.spans.map(([text, style]) => (style ? el("span", style, text) : text));
  const secret = line.private ? { className: `${line.kind} private`, title: "Not everyone sees this" } : {};
  const made = el("li", { className: line.kind, ...secret }, ...spans);
  made.classList.toggle("struck", Boolean(line.struck));
  return made;
}

/** @param {Line} line */
function item(line) {
  const made = Object.assign(lineItem(line), { id: `line-${line.id}` });
  if (line.blow && !isWatching()) made.append(overruling(line));
  return made;
}

function follow() {
  if (scroller.offsetParent) tab.removeAttribute("aria-description");
  if (following && !list.hidden) scroller.scrollTop = scroller.scrollHeight;
  if (following || list.hidden) more.hidden = true;
  place = [scroller.scrollTop, scroller.clientHeight];
}

export function followAgain() {
  following = true;
  follow();
}

/** Only the reader moves it up. A card that opens under it changes its height, which is no such thing. */
function scrolled() {
  if (list.hidden || !scroller.offsetParent) return;
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  if (scrollHeight - scrollTop - clientHeight < 4) following = true;
  else if (scrollTop < place[0] - 1 && clientHeight === place[1]) following = false;
  follow();
}

function strike() {
  for (const line of list.children) {
    const struck = state.view.struck.includes(line.id.replace("line-", ""));
    line.classList.toggle("struck", struck);
    line.setAttribute("aria-description", struck ? "Taken back" : "");
  }
}

/** The lines that the page opened with are no news. */
let opened = false;

// Lines that stay are left alone, with whatever is being typed in them.
function update() {
  const wanted = new Set(state.view.log.map((line) => `line-${line.id}`));
  for (const old of [...list.children]) if (!wanted.has(old.id)) old.remove();
  const fresh = state.view.log.filter((line, index) => {
    const next = list.children[index];
    return next?.id !== `line-${line.id}` && list.insertBefore(item(line), next ?? null);
  });
  if (opened)
    for (const line of fresh.slice(-MOST_SPOKEN))
      announce(line.private ? `${line.text} (private)` : line.text);
  if (opened && !scroller.offsetParent && fresh.some(({ kind }) => kind === "chat"))
    tab.setAttribute("aria-description", "New messages");
  if (fresh.length && !following) more.hidden = false;
  opened = true;
  strike();
  follow();
}

export function showLog() {
  whenNew(() => [state.view.log, state.view.struck], update);
  for (const box of [scroller, list, byId("unsent")]) new ResizeObserver(follow).observe(box);
  byId("search").onsubmit = (event) => event.preventDefault();
  scroller.onscroll = scrolled;
  more.onclick = followAgain;
}
