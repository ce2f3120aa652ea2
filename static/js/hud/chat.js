// The chat box: what follows a slash, and the lines that are still on their way.

import { all, button, byId, el, find, quiet } from "../core/dom.js";
import { state, whenNew } from "../core/state.js";
import { act } from "../ui/act.js";
import { followAgain } from "./log.js";
import { showTab } from "./panels.js";

const input = find("#chat input", HTMLInputElement);
const [slashes, hearers] = [byId("slashes"), byId("hearers")];

/** Lines to put back in the box, one at a time. @type {string[]} */
const refused = [];

/** @param {string} text */
function start(text) {
  input.value = text;
  input.focus();
  suggest();
}

function suggest() {
  const [, word, rest] = /^\/(\S*)(\s.*)?$/.exec(input.value.toLowerCase()) ?? [];
  const wordsOf = (/** @type {HTMLElement} */ row) => row.dataset.words?.split(" ") ?? [];
  const rows = all("button", slashes);
  const fitting = rows.filter((row) => wordsOf(row).some((each) => each.startsWith(word)));
  for (const row of rows) row.hidden = fitting.length > 0 && !fitting.includes(row);
  slashes.hidden = word === undefined || rest !== undefined || /\d|\//.test(word);

  const whispers = rest && rows.some((row) => wordsOf(row).includes("w") && wordsOf(row).includes(word));
  const { seats, you } = state.view;
  const names = Object.entries(seats)
    .filter(([id, { role }]) => whispers && id !== you.seat && role !== "spectator")
    .map(([, { name }]) => name)
    .filter((name) => name.toLowerCase().startsWith(rest.trimStart()));
  const spelt = (/** @type {string} */ name) => (name.includes(" ") ? `"${name}"` : name);
  hearers.replaceChildren(...names.map((name) => button(name, () => start(`/w ${spelt(name)} `))));
  hearers.hidden = !names.length;
}

function showUnsent() {
  const said = state.unsent.flatMap(({ command }) => (command?.type === "say" ? [`${command.text}`] : []));
  const lines = state.link === "up" ? [] : said.map((text) => el("li", {}, text, quiet(" · not sent yet")));
  byId("unsent").replaceChildren(...lines);
}

export function showChat() {
  whenNew(() => [state.unsent, state.link], showUnsent);
  input.oninput = suggest;
  for (const row of all("button", slashes))
    row.onclick = () => start(`/${row.dataset.words?.split(" ")[0]} `);
  byId("chat").onsubmit = async (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    input.value = "";
    suggest();
    find("#search", HTMLFormElement).reset();
    showTab("log");
    followAgain();
    const { error } = await act({ type: "say", text });
    if (error) refused.push(text);
    if (!input.value) input.value = refused.shift() ?? "";
  };
}
