// The list of pages, by kind or as a search finds them.
/** @import {Draft} from "./drafts.js" */
import { button, byId, el, find } from "../../core/dom.js";
import { latestOnly } from "../../core/link.js";
import { isGM, isSpectator, state } from "../../core/state.js";
import { setContents } from "../../ui/contents.js";
import { drafts, isLost, UNTITLED } from "./drafts.js";
import { pagesByTitle } from "./links.js";
import { readersOf } from "./sharing.js";
import { isUnread } from "./unread.js";

const KINDS = { secret: "Secret", handout: "Handouts", party: "The party’s" };

const list = byId("page-list");
export const searchField = find("#journal-search", HTMLInputElement);
const search = latestOnly();

/** Those that cannot be saved as things stand. */
export const stranded = () =>
  [...drafts].filter((draft) => !draft.open && (draft.refusal || isLost(draft) || state.link !== "up"));

/** @param {string} id @param {string | false} remark */
function row(id, remark) {
  const { title } = state.view.pages[id];
  const control = el("button", { name: id }, el("span", {}, title));
  control.dataset.page = id;
  if (isUnread(id)) control.append(el("span", "unread", "New"));
  if (remark) control.append(el("small", "quiet", remark));
  return control;
}

/** @param {string} heading @param {HTMLElement[]} rows */
const group = (heading, rows) =>
  rows.length > 0 &&
  el("section", {}, el("h3", {}, heading), el("ul", {}, ...rows.map((each) => el("li", {}, each))));

function nothingYet() {
  if (isGM()) return "No pages yet. Yours are secret until you share them.";
  return `No pages yet. ${isSpectator() ? "Handouts appear here." : "Start one for the party’s notes."}`;
}

/** @param {(draft: Draft) => void} resume */
export function showList(resume) {
  const text = searchField.value.trim();
  byId("journal-pictures").hidden = Boolean(text);
  if (text) return showFound(text);
  const pages = pagesByTitle();
  const unsaved = stranded().map((draft) => button(draft.words.title || UNTITLED, () => resume(draft)));
  const groups = Object.entries(KINDS).map(([kind, heading]) => {
    const own = pages.filter(([, page]) => page.kind === kind);
    const rows = own.map(([id, page]) => row(id, isGM() && kind === "handout" && readersOf(page)));
    return group(heading, rows);
  });
  setContents(list, [
    group("Not saved", unsaved),
    ...groups,
    !pages.length && el("p", "empty", nothingYet()),
  ]);
}

/** @param {string} text */
function showFound(text) {
  search({ type: "search_pages", text }, ({ result, error }) => {
    if (text !== searchField.value.trim()) return;
    /** @type {{id: string, excerpt: string}[]} */
    const found = result?.pages ?? [];
    const rows = found.filter(({ id }) => state.view.pages[id]).map(({ id, excerpt }) => row(id, excerpt));
    const none = el(
      "p",
      { className: "empty", role: "status" },
      error?.message ?? "No page has those words.",
    );
    setContents(list, [group("Found", rows) || none]);
  });
}
