/** @import {Line} from "../types.js" */
import { act } from "../act.js";
import { button, byId, el, find } from "../dom.js";
import { state, whenNew } from "../state.js";
import { showTab } from "./panels.js";

const list = byId("log");
const scroller = find("[data-panel=log]", HTMLElement);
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
function item(line) {
  const spans = line.spans.map(([text, style]) => (style ? el("span", { className: style }, text) : text));
  const secret = line.private ? { className: `${line.kind} private`, title: "Not everyone sees this" } : {};
  return el(
    "li",
    { id: `line-${line.id}`, className: line.kind, ...secret },
    ...spans,
    line.blow && overruling(line.blow),
  );
}

function follow() {
  if (following) scroller.scrollTop = scroller.scrollHeight;
}

// Only new lines are added, so that a screen reader announces just those.
function update() {
  const wanted = new Set(state.view.log.map((line) => `line-${line.id}`));
  for (const old of [...list.children]) if (!wanted.has(old.id)) old.remove();
  list.append(...state.view.log.filter((line) => !document.getElementById(`line-${line.id}`)).map(item));
  follow();
}

export function showLog() {
  whenNew(() => [state.view.log], update);
  new ResizeObserver(follow).observe(scroller);
  scroller.onscroll = () => {
    following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 60;
  };
  const input = find("#chat input", HTMLInputElement);
  byId("chat").onsubmit = async (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    input.value = "";
    following = true;
    showTab("log");
    const { error } = await act({ type: "say", text });
    if (error) input.value ||= text;
  };
}
