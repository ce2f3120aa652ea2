// The chat box: who speaks, saved rolls, earlier lines, and those that are still on their way.

import { button, byId, el, find, quiet } from "../core/dom.js";
import { send } from "../core/link.js";
import { cast, isGM, state, whenNew } from "../core/state.js";
import { choose, showHints, suggest } from "./chat_hints.js";
import { followAgain } from "./log.js";
import { showTab } from "./panels.js";

const input = find("#chat input", HTMLInputElement);
const speaker = find("#speaker", HTMLSelectElement);
const MOST_RECALLED = 50;
const storageKey = `chat ${document.body.dataset.table} ${document.body.dataset.seat}`;

/**
 * What outlasts a reload. It is this window's alone, since the lines include whispers.
 * @type {{lines: string[], as: {id: string, name: string, scene: string} | null}}
 */
const kept = { lines: [], as: null, ...JSON.parse(sessionStorage.getItem(storageKey) ?? "{}") };

/** Lines to put back in the box, one at a time. @type {string[]} */
const refused = [];
/** While the arrows go through the lines: each as it has been edited, the draft last. @type {string[]} */
let recalled = [];
let place = 0;

/** @param {Partial<typeof kept>} changes */
function keep(changes) {
  Object.assign(kept, changes);
  try {
    sessionStorage.setItem(storageKey, JSON.stringify(kept));
  } catch {
    // With no room, it lasts until the reload.
  }
}

/** @param {KeyboardEvent} event */
function pressed(event) {
  if (event.isComposing || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (event.key === "Escape") complain();
  if (choose(event.key, step)) event.preventDefault();
  else if (step) {
    event.preventDefault();
    recall(step);
  }
}

/** @param {number} step */
function recall(step) {
  if (!recalled.length) [recalled, place] = [[...kept.lines, ""], kept.lines.length];
  recalled[place] = input.value;
  place = Math.max(0, Math.min(recalled.length - 1, place + step));
  input.value = recalled[place];
  suggest();
}

/** The dice of the latest roll that was typed, to offer for saving. */
export function lastDice() {
  const rolls = kept.lines.map((line) => /^\/r(?:oll)? +(\d*d\d.*)/i.exec(line)?.[1]);
  return rolls.findLast(Boolean) ?? "";
}

/** @type {(one: [string, {name: string}], other: [string, {name: string}]) => number} */
const byName = ([, one], [, other]) => one.name.localeCompare(other.name, undefined, { numeric: true });

export const savedRolls = () => Object.entries(state.view.saved_rolls).sort(byName);

function ownTokens() {
  const { tokens, elsewhere } = state.view;
  return Object.entries({ ...elsewhere, ...tokens })
    .filter(([, token]) => token.yours)
    .sort(byName);
}

function showSpeakers() {
  const { seats, you, scene } = state.view;
  const names = new Map(ownTokens().map(([id, it]) => [id, it.hidden ? `${it.name} (hidden)` : it.name]));
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const name of names.values()) counts.set(name, (counts.get(name) ?? 0) + 1);
  for (const [id, name] of names) {
    const owner = seats[state.view.tokens[id]?.owner ?? ""];
    if (owner && counts.get(name) !== 1) names.set(id, `${name} (${owner.name}’s)`);
  }
  const { as } = kept;
  // A GM who looks at another scene goes on as the same token.
  if (as && !names.has(as.id) && isGM() && as.scene !== scene.id) names.set(as.id, `${as.name} (elsewhere)`);
  if (as && !names.has(as.id)) keep({ as: null });
  const wanted = [["", seats[you.seat].name], ...names].map(([id, name]) => [id, `As ${name}`]);
  // To replace the options would shut the list under whoever is choosing.
  if (`${wanted}` !== `${[...speaker.options].map(({ value, text }) => [value, text])}`)
    speaker.replaceChildren(...wanted.map(([id, name]) => new Option(name, id)));
  speaker.value = kept.as?.id ?? "";
  speaker.classList.toggle("character", Boolean(kept.as));
}

function chooseSpeaker() {
  const [id, token] = ownTokens().find(([each]) => each === speaker.value) ?? [];
  if (!speaker.value) keep({ as: null });
  else if (id && token) keep({ as: { id, name: token.name, scene: state.view.scene.id } });
  showSpeakers();
}

/** It has a row of its own, since a toast here would cover the hints and the latest lines. */
function complain(message = "") {
  const textContent = message.charAt(0).toUpperCase() + message.slice(1);
  Object.assign(byId("chat-problem"), { textContent, hidden: !message });
}

/** @param {string} text */
async function say(text) {
  find("#search", HTMLFormElement).reset();
  showTab("log");
  followAgain();
  complain();
  const { error } = await send({ type: "say", text, ...(kept.as && { token: kept.as.id }) });
  if (error) complain(error.message);
  if (error?.code === "not_found") {
    keep({ as: null });
    showSpeakers();
  }
  return error;
}

/** @param {Event} event */
async function submit(event) {
  event.preventDefault();
  const text = input.value.trim();
  if (!text) return;
  // A draft that was set aside for an earlier line comes back.
  input.value = place < recalled.length - 1 ? (recalled.at(-1) ?? "") : "";
  recalled = [];
  keep({ lines: [...kept.lines.filter((line) => line !== text), text].slice(-MOST_RECALLED) });
  suggest();
  if (await say(text)) refused.push(text);
  if (!input.value) input.value = refused.shift() ?? "";
}

function showSavedRolls() {
  const buttons = savedRolls().map(([, { name, dice, private: secret }]) =>
    button(name, () => say(`/r ${name}`), {
      className: secret ? "private" : "",
      title: secret ? `${dice}, in private` : dice,
    }),
  );
  byId("saved-rolls").replaceChildren(...buttons);
  byId("saved-rolls").hidden = !buttons.length;
}

function showUnsent() {
  const said = state.unsent.flatMap(({ command }) => (command?.type === "say" ? [`${command.text}`] : []));
  const lines = state.link === "up" ? [] : said.map((text) => el("li", {}, text, quiet(" · not sent yet")));
  byId("unsent").replaceChildren(...lines);
}

export function showChat() {
  whenNew(() => [state.unsent, state.link], showUnsent);
  whenNew(() => [state.view.saved_rolls], showSavedRolls);
  whenNew(() => [cast(), state.view.elsewhere, state.view.seats, state.view.scene.id], showSpeakers);
  showHints({ tokens: ownTokens, rolls: savedRolls });
  input.onkeydown = pressed;
  input.addEventListener("input", () => input.value || complain());
  speaker.onchange = chooseSpeaker;
  byId("chat").onsubmit = submit;
}
