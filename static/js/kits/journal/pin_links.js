// The pages that a pin's note leads to: those that it links to, and those that link to it.

import { el, find } from "../../core/dom.js";
import { folded } from "../../core/folding.js";
import { state, whenNew } from "../../core/state.js";
import { linkTo, pagesByTitle } from "./links.js";

const LINK = /(\[\[[^[\]\n]{1,200}\]\]|\[(?:\\.|[^[\]\\\n]){0,200}\]\(page:\w{1,40}\))/;

/** @param {string} page @param {string} words */
function link(page, words) {
  const made = el("a", { href: "#" }, words);
  made.dataset.page = page;
  return made;
}

/** @param {string} written */
function linkFor(written) {
  const [, words, id] = /^\[(.*)\]\(page:(\w+)\)$/.exec(written) ?? [];
  const plain = words?.replace(/\\(.)/g, "$1");
  if (id) return state.view.pages[id] ? link(id, plain) : plain;
  const [title, other] = written.slice(2, -2).split("|");
  const found = Object.entries(state.view.pages).find(([, page]) => folded(page.title) === folded(title));
  return found ? link(found[0], other || title) : written;
}

/** @param {string} id @returns {(HTMLElement | string)[]} */
export function noteWithLinks(id) {
  const parts = state.view.notes[id].text.split(LINK).map((part, at) => (at % 2 ? linkFor(part) : part));
  const isLinked = (/** @type {string} */ page) =>
    parts.some((part) => typeof part !== "string" && part.dataset.page === page);
  const others = pagesByTitle().filter(
    ([page, { text }]) => text.includes(`](pin:${id})`) && !isLinked(page),
  );
  return [...parts, ...others.flatMap(([page, { title }]) => ["\nIn the journal: ", link(page, title)])];
}

/** The list of pages under a note's text, which writes a link into it. */
export function offerPages() {
  const choice = find("#note-page", HTMLSelectElement);
  const text = find("[data-kind=note] textarea", HTMLTextAreaElement);
  const prompt = choice.options[0];
  whenNew(
    () => Object.entries(state.view.pages).flatMap(([id, { title }]) => [id, title]),
    () => {
      choice.replaceChildren(prompt, ...pagesByTitle().map(([id, { title }]) => new Option(title, id)));
      choice.hidden = choice.length < 2;
    },
  );
  choice.onchange = (event) => {
    event.stopPropagation();
    const written = linkTo(choice.selectedOptions[0].text, "page", choice.value);
    text.value = `${text.value.trimEnd()}\n${written}`.trimStart();
    choice.selectedIndex = 0;
    text.dispatchEvent(new Event("change", { bubbles: true }));
  };
}
