// The mat in words: a list beside it, from which a target or a door can be picked too.
import { button, byId, el, find, quiet } from "../../core/dom.js";
import { latestOnly } from "../../core/link.js";
import { actor, changed, isWatching, select, state, whenNew } from "../../core/state.js";
import { situation } from "../../tools/bar.js";
import { toggleDoor } from "../../tools/select.js";
import { setContents } from "../../ui/contents.js";
import { hopTo } from "./cursor.js";

/** @typedef {{text: string, token?: string, door?: string, note?: string}} Thing */
/** @typedef {{here: string, ways: string[], creatures: Thing[], things: Thing[], more: number}} Around */

const box = byId("words");
const opener = find("[data-key=o]", HTMLElement);
const askAround = latestOnly();

/** @param {string} id */
function pick(id) {
  hopTo(id);
  if (state.tool === "select") select(id);
}

/** @param {Thing} thing */
function row({ text, token, door, note }) {
  // The kit that draws the pins opens it.
  if (note) return el("li", {}, el("button", { name: note, className: "note" }, text));
  const use = token ? () => pick(token) : door && !isWatching() && (() => toggleDoor(door));
  return el("li", {}, use ? button(text, use, { name: token ?? door }) : text);
}

/** @param {string} title @param {Thing[]} things */
const section = (title, things) =>
  things.length ? [el("h3", {}, title), el("ul", {}, ...things.map(row))] : [];

/** @param {Around} around */
function draw({ here, ways, creatures, things, more }) {
  const onward = ways.map((text) => ({ text }));
  const notes = Object.entries(state.view.notes ?? {}).map(([note, { label, text }]) => ({
    note,
    text: `${label ? `${label}: ` : ""}${text.split("\n")[0].slice(0, 60)}`,
  }));
  setContents(box, [
    el("h2", {}, here),
    ...section("Creatures", creatures),
    ...section("Things", things),
    ...section("Ways on", onward),
    ...section("Notes", notes),
    more > 0 && quiet(`${more} more lie further off.`),
  ]);
}

const viewpoint = () =>
  [actor()?.[0], state.selected, state.view.turn?.token].find((id) => id && state.view.tokens[id]) ??
  undefined;

function update() {
  if (!box.hidden) askAround({ type: "around", token: viewpoint() }, ({ result }) => result && draw(result));
}

export function toggleWords() {
  box.hidden = !box.hidden;
  opener.ariaExpanded = `${!box.hidden}`;
  (box.hidden ? opener : box).focus();
  changed();
}

export function watchWords() {
  box.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    toggleWords();
  };
  // The server already knows how a reveal ends.
  whenNew(
    () => [
      box.hidden,
      viewpoint(),
      state.view.areas,
      state.view.notes,
      state.view.passages,
      state.revealing,
      ...situation(),
    ],
    () => state.revealing || update(),
  );
}
