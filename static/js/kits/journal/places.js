// Places in a page as it is laid out: the one that goes with a place in its Markdown, and a search's words.

import { all, byId, el, find } from "../../core/dom.js";
import { folded } from "../../core/folding.js";

const [panel, body] = [find("[data-panel=journal]", HTMLElement), byId("page-text")];
const MOST_MARKS = 200;
// A place is found again by so many characters of its text.
const SAMPLE = 60;

function textNodes() {
  const walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(/** @type {Text} */ (walker.currentNode));
  return nodes.filter(({ data }) => data.trim());
}

/** @param {Node} node */
function boxOf(node) {
  const range = new Range();
  range.selectNode(node);
  return range.getBoundingClientRect();
}

/** Each run of text, and where it starts in the Markdown. @param {string} source */
function runsOf(source) {
  let from = 0;
  return textNodes().map((node) => {
    const sample = node.data.trim().slice(0, SAMPLE);
    const found = source.slice(from, from + 2000).indexOf(sample);
    const at = from + Math.max(0, found);
    // What was escaped, or is not in the Markdown at all, is not found.
    if (found >= 0) from = at + node.data.trim().length;
    else if (sample.length === SAMPLE) from += node.data.trim().length;
    return { node, at };
  });
}

/** Where to begin writing: at what is being read, or at the end if that is in sight. @param {string} source */
export function placeRead(source) {
  if (panel.scrollTop + panel.clientHeight >= panel.scrollHeight - 2) return source.length;
  const { bottom } = byId("journal-bar").getBoundingClientRect();
  return runsOf(source).find(({ node }) => boxOf(node).bottom > bottom)?.at ?? source.length;
}

/** @param {Node | undefined} node */
function scrollTo(node) {
  if (node) panel.scrollTop += boxOf(node).top - panel.getBoundingClientRect().top - panel.clientHeight / 3;
}

/** @param {string} source @param {number} place */
export const showPlace = (source, place) => scrollTo(runsOf(source).findLast(({ at }) => at <= place)?.node);

export const showMarked = () => scrollTo(all("mark", body)[0]);

/** Whatever their case and accents. @param {string} sought */
export function markWords(sought) {
  const words = folded(sought).split(/\s+/).filter(Boolean);
  if (!words.length) return;
  const pattern = new RegExp(words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "g");
  let left = MOST_MARKS;
  for (const node of textNodes()) {
    // Folding can change a letter's length, so each folded one keeps the place that it came from.
    const letters = node.data.split("").map((char) => (char.trim() ? folded(char) : " "));
    const places = letters.flatMap((letter, at) => Array(letter.length).fill(at));
    const found = [...letters.join("").matchAll(pattern)].slice(0, left);
    left -= found.length;
    for (const { index, 0: word } of found.reverse()) {
      const range = new Range();
      range.setStart(node, places[index]);
      range.setEnd(node, Math.min(node.length, places[index + word.length - 1] + 1));
      range.surroundContents(el("mark"));
    }
  }
}
