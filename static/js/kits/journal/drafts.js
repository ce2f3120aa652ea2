// What is being written in this window. It is kept here until the server has all of it.
/** @import {Request} from "../../core/types.js" */
import { deliver } from "../../core/link.js";
import { changed, isGM, state, whenNew } from "../../core/state.js";
import { newId } from "../../core/unsent.js";
import { stored } from "./stored.js";
import { markRead, own } from "./unread.js";

/** @typedef {{title: string, text: string}} Words */
/**
 * @typedef {object} Draft
 * @property {string | null} page Null until the server has made it.
 * @property {boolean} party
 * @property {Words} words As they are typed.
 * @property {Words} base As they were last taken in, or else last saved.
 * @property {{id: string, command: Request, words: Words} | null} sent Unanswered. Its id makes it act once.
 * @property {number} seq Of its last save, which an older view does not hold.
 * @property {boolean} open It is in the editor.
 * @property {string} refusal
 * @property {boolean} clashed
 */

export const UNTITLED = "Untitled";
const [PAUSE_MS, LONGEST_WAIT_MS, RETRY_MS] = [700, 4000, 3000];
const PASSING = ["too_fast", "unavailable"];

/** @type {Set<Draft>} */
export const drafts = new Set(stored.drafts.get());
/** @type {Map<Draft, Promise<void>>} */
const saving = new Map();
let [timer, dueBy] = [0, Infinity];

/** An emptied title is on its way to another. @param {Draft} draft */
const isRetitled = ({ words, base }) => words.title !== base.title && words.title.trim() !== "";

/** @param {Draft} draft */
export const isUnsaved = (draft) =>
  draft.sent !== null || draft.words.text !== draft.base.text || isRetitled(draft);

/** @param {Draft} draft */
const isInView = (draft) => state.view.seq >= draft.seq && !state.revealing;

/** Its page was deleted, or this seat may write it no more. @param {Draft} draft */
export const isLost = (draft) =>
  draft.page !== null && isInView(draft) && !state.view.pages[draft.page]?.writable;

function store() {
  for (const draft of drafts) if (!draft.open && !isUnsaved(draft) && !isLost(draft)) drafts.delete(draft);
  stored.drafts.set([...drafts]);
  changed();
}

/** @param {string | null} page @returns {Draft} */
export function draftOf(page) {
  const { title = "", text = "", kind = isGM() ? "secret" : "party" } = state.view.pages[page ?? ""] ?? {};
  const words = { title, text };
  const blank = { sent: null, seq: 0, open: false, refusal: "", clashed: false };
  const begun = page && [...drafts].find((draft) => draft.page === page);
  return begun || { page, party: kind === "party", words, base: words, ...blank };
}

/** @param {Draft} draft @param {Partial<Draft>} changes */
export function update(draft, changes) {
  drafts.add(Object.assign(draft, changes));
  store();
}

/** @param {Draft} draft @param {Partial<Words>} words */
export function type(draft, words) {
  update(draft, { words: { ...draft.words, ...words } });
  saveIn(PAUSE_MS);
}

/** @param {Draft} draft */
export function discard(draft) {
  drafts.delete(draft);
  store();
}

/** @param {Draft} draft */
export function keepAsNew(draft) {
  update(draft, { page: null, base: { title: "", text: "" }, refusal: "" });
  return save(draft);
}

/** Others' changes come in only while nothing is unsaved. Until then the server merges. @param {Draft} draft @returns {Words | null} */
export function newsFor(draft) {
  const page = state.view.pages[draft.page ?? ""];
  return page?.writable && isInView(draft) && !isUnsaved(draft) ? page : null;
}

/** @param {Draft} draft @returns {Request} */
function commandFor(draft) {
  const { page, party, words, base } = draft;
  if (!page)
    return {
      type: "add_page",
      title: words.title.trim() || UNTITLED,
      text: words.text,
      ...(party && { party }),
    };
  const text = words.text !== base.text && { base: base.text, text: words.text };
  return { type: "edit_page", page, ...text, ...(isRetitled(draft) && { title: words.title }) };
}

/** @param {Draft} draft */
async function send(draft) {
  const sent = draft.sent ?? { id: newId(), command: commandFor(draft), words: draft.words };
  const adds = Number(!draft.page);
  own.coming += adds;
  update(draft, { sent });
  const { error, result, seq = 0 } = await deliver(sent.id, sent.command);
  own.coming -= adds;
  saving.delete(draft);
  if (error) {
    const passing = PASSING.includes(error.code);
    Object.assign(draft, { sent: passing ? sent : null, refusal: error.message });
    if (passing) saveIn(RETRY_MS);
    else if (draft.words !== sent.words) saveIn(PAUSE_MS);
  } else {
    const [page, clashed] = [draft.page ?? result.id, draft.clashed || Boolean(result.clashed)];
    Object.assign(draft, { page, base: sent.words, sent: null, seq, refusal: "", clashed });
    if (adds) markRead(page);
    if (isUnsaved(draft)) saveIn(PAUSE_MS);
  }
  store();
}

/** One save at a time, since each is the base of the next. @param {Draft} draft */
export async function save(draft) {
  // What was sent before the page was lost may have been saved, and only its answer tells.
  const due = draft.sent || (isUnsaved(draft) && !isLost(draft));
  if (due && !saving.has(draft)) saving.set(draft, send(draft));
  await saving.get(draft);
}

/** The first save may be one that was already on its way. @param {Draft} draft */
export const saveAllOf = (draft) => save(draft).then(() => save(draft));

function saveAll() {
  clearTimeout(timer);
  dueBy = Infinity;
  for (const draft of drafts) save(draft);
}

/** @param {number} wait */
function saveIn(wait) {
  clearTimeout(timer);
  dueBy = Math.min(dueBy, Date.now() + LONGEST_WAIT_MS);
  timer = setTimeout(saveAll, Math.min(wait, dueBy - Date.now()));
}

export function prepareDrafts() {
  // Also after a reload, and when a lost page comes back.
  whenNew(
    () => [[...drafts].filter(isLost).length],
    () => drafts.size && saveIn(0),
  );
  document.addEventListener("visibilitychange", saveAll);
  addEventListener("beforeunload", (event) => {
    if ([...drafts].some(isUnsaved)) event.preventDefault();
  });
}
