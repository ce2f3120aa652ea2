// Choosing what a link in the editor leads to.

import { button, byId, el, find, quiet } from "../../core/dom.js";
import { folded } from "../../core/folding.js";
import { ask } from "../../core/link.js";
import { isGM, state } from "../../core/state.js";
import { setContents } from "../../ui/contents.js";
import { linkTo, pagesByTitle } from "./links.js";
import { insert, selected } from "./text_field.js";

/** @typedef {{kind: string, id: string, name: string, about: string}} Target */

const MOST_LISTED = 50;
const [picker, opener] = [byId("link-picker"), byId("draft-link")];
const [filter, choices] = [find("input", HTMLInputElement, picker), find("div", HTMLElement, picker)];
const field = find("#draft-text", HTMLTextAreaElement);

/** @type {Target[]} */
let targets = [];

export function closePicker() {
  picker.hidden = true;
  opener.ariaExpanded = "false";
}

/** @param {Target} target */
function choice({ kind, id, name, about }) {
  const choose = () => {
    const { start, end, words } = selected(field);
    closePicker();
    insert(field, linkTo(words || name, kind, id), start, end);
  };
  const control = button("", choose, { name: id });
  control.replaceChildren(el("span", {}, name), quiet(about));
  return control;
}

function list() {
  const words = folded(filter.value).split(/\s+/);
  const found = targets.filter(({ name, about }) =>
    words.every((it) => folded(`${name} ${about}`).includes(it)),
  );
  const remark = !found.length ? "Nothing to link to." : found.length > MOST_LISTED && "Type to find more.";
  setContents(choices, [...found.slice(0, MOST_LISTED).map(choice), remark && quiet(remark)]);
}

/** @param {string | null} except The page that is being written. */
export async function togglePicker(except) {
  if (!picker.hidden) return closePicker();
  const { scenes } = state.view;
  const pages = pagesByTitle().filter(([id]) => id !== except);
  const own = pages.map(([id, { title }]) => ({ kind: "page", id, name: title, about: "Page" }));
  for (const [id, { name }] of isGM() ? Object.entries(scenes) : [])
    own.push({ kind: "scene", id, name, about: "Scene" });
  [targets, filter.value, picker.hidden, opener.ariaExpanded] = [own, "", false, "true"];
  list();
  filter.focus();
  if (!isGM()) return;
  const { result } = await ask({ type: "pins" });
  for (const { id, scene, label, opening } of result?.pins ?? []) {
    const name = label ? `${label}: ${opening}` : opening;
    own.push({ kind: "pin", id, name, about: `Pin in ${scenes[scene]?.name}` });
  }
  list();
}

export function preparePicker() {
  filter.oninput = list;
  picker.onkeydown = (event) => {
    if (event.key === "Enter" && event.target === filter) choices.querySelector("button")?.click();
    else if (event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    closePicker();
    field.focus();
  };
}
