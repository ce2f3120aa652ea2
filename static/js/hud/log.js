/** @import {Line} from "../types.js" */
import { act } from "../act.js";
import { button, byId, el, find } from "../dom.js";
import { history } from "../kits.js";
import { isWatching, state, whenNew } from "../state.js";
import { announce } from "./announce.js";
import { showTab } from "./panels.js";

const list = byId("log");
const scroller = find("[data-panel=log]", HTMLElement);
const tab = find("[data-tab=log]", HTMLElement);
const MOST_SPOKEN = 10;
let following = true;

/** The GM's last word on what a line dealt. @param {string} blow */
function overruling(blow) {
  const amount = el("input", {
    type: "number",
    min: "0",
    placeholder: "Any",
    ariaLabel: "Damage",
    required: true,
  });
  /** @param {string | number} damage */
  const rule = async (damage) => {
    box.open = Boolean((await act({ type: "overrule", blow, damage })).error);
  };
  const shares = ["None", "Half", "Full"].map((name) => button(name, () => rule(name.toLowerCase())));
  const form = el("form", { className: "row" }, ...shares, amount, el("button", {}, "Set"));
  form.onsubmit = (event) => {
    event.preventDefault();
    rule(amount.valueAsNumber);
  };
  const box = el("details", { className: "overrule" }, el("summary", {}, "Overrule"), form);
  return box;
}

/** @param {Line} line */
export function lineItem(line) {
  const spans = line.spans.map(([text, style]) => (style ? el("span", { className: style }, text) : text));
  const secret = line.private ? { className: `${line.kind} private`, title: "Not everyone sees this" } : {};
  return el("li", { className: line.kind, ...secret }, ...spans);
}

/** @param {Line} line */
function item(line) {
  const made = Object.assign(lineItem(line), { id: `line-${line.id}` });
  if (line.blow && !isWatching()) made.append(overruling(line.blow));
  return made;
}

function follow() {
  if (scroller.offsetParent) tab.ariaDescription = null;
  if (following && !list.hidden) scroller.scrollTop = scroller.scrollHeight;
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
  if (opened) for (const line of fresh.slice(-MOST_SPOKEN)) announce(line.text);
  if (opened && !scroller.offsetParent && fresh.some(({ kind }) => kind === "chat"))
    tab.ariaDescription = "New messages";
  opened = true;
  follow();
}

export function showLog() {
  whenNew(() => [state.view.log], update);
  new ResizeObserver(follow).observe(scroller);
  byId("search").addEventListener("focusin", history.load);
  byId("search").onsubmit = (event) => event.preventDefault();
  scroller.onscroll = () => {
    if (list.hidden) return;
    following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 60;
  };
  const input = find("#chat input", HTMLInputElement);
  byId("chat").onsubmit = async (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    input.value = "";
    following = true;
    history.now?.stopSearching();
    showTab("log");
    const { error } = await act({ type: "say", text });
    if (error) input.value ||= text;
  };
}
