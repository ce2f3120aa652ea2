// What the chat box offers after a slash: the commands, and then the names that one takes.

import { all, button, byId, find } from "../core/dom.js";
import { state } from "../core/state.js";
import { announce } from "../ui/notices.js";

const input = find("#chat input", HTMLInputElement);
const [slashes, names] = [byId("slashes"), byId("hearers")];
const MOST_NAMES = 30;

/** @typedef {() => [string, {name: string}][]} Named */
/** @type {Record<"tokens" | "rolls", Named>} */
let own;
/** What the keys choose among. A line that was recalled has none, so that the arrows go on recalling. @type {HTMLElement[]} */
let choices = [];
/** @type {HTMLElement | undefined} */
let marked;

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
  suggest(true);
}

const wordsOf = (/** @type {HTMLElement} */ row) => row.dataset.words?.split(" ") ?? [];

/** @param {HTMLElement} [row] */
function mark(row) {
  marked?.classList.remove("marked");
  marked = row;
  if (!row) return;
  row.classList.add("marked");
  row.scrollIntoView({ block: "nearest" });
  announce([...row.childNodes].map((part) => part.textContent).join(" "));
}

/** Whether the key was for the hints. @param {string} key @param {number} [step] An arrow's. */
export function choose(key, step) {
  if (!choices.length) return false;
  if (step) {
    const next = marked ? choices.indexOf(marked) + step : Math.min(step, 0);
    mark(choices.at(next % choices.length));
  } else if (key === "Tab" || (key === "Enter" && marked)) (marked ?? choices[0]).click();
  else return false;
  return true;
}

export function suggest(typed = false) {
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
  mark();
  choices = !typed ? [] : slashes.hidden ? [...all("button", names)] : fitting;
}

/** @param {typeof own} lists */
export function showHints(lists) {
  own = lists;
  input.oninput = () => suggest(true);
  for (const row of all("button", slashes)) row.onclick = () => start(`/${wordsOf(row)[0]} `);
}
