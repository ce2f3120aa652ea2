// What the chat box offers after a slash: the commands, and then the names that one takes.

import { all, button, byId, find } from "../core/dom.js";
import { state } from "../core/state.js";

const input = find("#chat input", HTMLInputElement);
const [slashes, names] = [byId("slashes"), byId("hearers")];
const MOST_NAMES = 30;

/** @typedef {() => [string, {name: string}][]} Named */
/** @type {Record<"tokens" | "rolls", Named>} */
let own;

/** @type {Named} */
function hearers() {
  const { seats, you } = state.view;
  return Object.entries(seats).filter(([id, { role }]) => id !== you.seat && role !== "spectator");
}

/** @param {string | undefined} command The first of its words. @returns {[string, Named]} */
function takenBy(command) {
  if (command === "w") return ["Whisper to", hearers];
  if (command === "as") return ["Your tokens", own.tokens];
  return ["Roll one of yours", command?.endsWith("r") ? own.rolls : () => []];
}

/** @param {string} text */
function start(text) {
  input.value = text;
  input.focus();
  suggest();
}

const wordsOf = (/** @type {HTMLElement} */ row) => row.dataset.words?.split(" ") ?? [];

export function suggest() {
  const [, word, rest] = /^\/(\S*)(\s.*)?$/.exec(input.value.toLowerCase()) ?? [];
  const rows = all("button", slashes);
  const fitting = rows.filter((row) => wordsOf(row).some((each) => each.startsWith(word)));
  for (const row of rows) row.hidden = fitting.length > 0 && !fitting.includes(row);
  slashes.hidden = word === undefined || rest !== undefined || /\d|\//.test(word);

  const command = rest && rows.map(wordsOf).find((words) => words.includes(word))?.[0];
  const [label, named] = takenBy(command);
  const found = [...new Set(named().map(([, { name }]) => name))]
    .filter((name) => name.toLowerCase().startsWith(rest.trimStart()))
    .slice(0, MOST_NAMES);
  /** @param {string} name */
  const spelt = (name) => (name.includes(" ") && named !== own.rolls ? `"${name}"` : name);
  names.replaceChildren(...found.map((name) => button(name, () => start(`/${command} ${spelt(name)} `))));
  Object.assign(names, { hidden: !found.length, ariaLabel: label });
}

/** @param {typeof own} lists */
export function showHints(lists) {
  own = lists;
  input.oninput = suggest;
  for (const row of all("button", slashes)) row.onclick = () => start(`/${wordsOf(row)[0]} `);
}
