// The editor: a draft's fields, the buttons that write Markdown, and how its saving stands.
/** @import {Draft} from "./drafts.js" */
import { all, button, byId, el, find } from "../../core/dom.js";
import { changed, isGM, state, whenNew } from "../../core/state.js";
import { PICTURES } from "../../hud/uploads.js";
import { setContents } from "../../ui/contents.js";
import { gallery } from "../index.js";
import { discard, isLost, isUnsaved, keepAsNew, newsFor, save, type, update } from "./drafts.js";
import { closePicker, preparePicker, togglePicker } from "./link_picker.js";
import { linkTo } from "./links.js";
import { readersOf } from "./sharing.js";
import { continueList, insert, markLines, replaceText, surround } from "./text_field.js";

const box = byId("page-editor");
const [title, text] = [find("#draft-title", HTMLInputElement), find("#draft-text", HTMLTextAreaElement)];

/** @type {Record<string, () => void>} */
const FORMATS = {
  bold: () => surround(text, "**"),
  italic: () => surround(text, "*"),
  heading: () => markLines(text, "# "),
  list: () => markLines(text, "- "),
};

/** @type {Draft | null} */
export let editing = null;
let composing = false;
let uploads = 0;
/** The table sends one file at a time, and refuses another meanwhile. @type {Promise<unknown>} */
let queue = Promise.resolve();

/** With null, the editor is put away, and what it held goes on being saved. @param {Draft | null} draft */
export function edit(draft) {
  const before = editing;
  editing = draft;
  closePicker();
  if (draft) [title.value, text.value] = [draft.words.title, draft.words.text];
  if (before) {
    update(before, { open: false });
    save(before);
  }
  if (draft) update(draft, { open: true });
}

export const focusEditor = () => (title.value ? text : title).focus();

function takeIn() {
  const news = editing && !composing && newsFor(editing);
  if (!editing || !news) return;
  // The server trims a title, and would take the space from between two words as they are typed.
  const words = { title: document.activeElement === title ? title.value : news.title, text: news.text };
  const party = state.view.pages[editing.page ?? ""].kind === "party";
  if (words.title === title.value && words.text === text.value && party === editing.party) return;
  if (words.title !== title.value) title.value = words.title;
  if (words.text !== text.value) replaceText(text, words.text);
  update(editing, { words, base: words, party });
}

/** @param {Draft} draft */
function standing(draft) {
  if (uploads) return "Sending the picture…";
  if (isLost(draft) || (draft.refusal && isUnsaved(draft))) return "Not saved";
  if (isUnsaved(draft)) return state.link === "up" ? "Saving…" : "Kept here until the connection is back";
  return draft.page ? "Saved" : "Saves as you type";
}

/** @param {Draft} draft */
function troubleOf(draft) {
  if (isLost(draft)) return "lost";
  return draft.refusal && isUnsaved(draft) ? "refused" : draft.clashed ? "clashed" : "";
}

function showTrouble() {
  const draft = editing;
  const trouble = draft && troubleOf(draft);
  if (!draft || !trouble) return setContents(byId("draft-trouble"), []);
  const drop = button("Discard", () => {
    editing = null;
    discard(draft);
    byId("journal-search").focus();
  });
  const readers = draft.party ? ", which the party reads" : "";
  const [message, ...choices] = {
    lost: [
      `This page has been deleted${isGM() ? "" : " or taken back"}. What is here can be a new page${readers}.`,
      button("Keep it as a new page", () => keepAsNew(draft).then(focusEditor), "primary"),
      drop,
    ],
    refused: [draft.refusal, button("Try again", () => save(draft)), drop],
    clashed: [
      "Someone else changed the same words, so both versions are kept.",
      button("OK", () => update(draft, { clashed: false })),
    ],
  }[trouble];
  setContents(byId("draft-trouble"), [el("p", {}, message), el("div", "row", ...choices)]);
}

/** @param {File[]} files */
async function addPictures(files) {
  const draft = editing;
  if (!draft) return;
  uploads++;
  changed();
  for (const file of files) {
    const sending = queue.then(gallery.load).then((kit) => kit?.upload(file));
    queue = sending;
    const picture = await sending;
    if (!picture) continue;
    const line = `!${linkTo(picture.title, "picture", picture.id)}\n`;
    const [before, at] = [text.value[text.selectionEnd - 1] ?? "\n", text.selectionEnd];
    if (editing === draft) insert(text, before === "\n" ? line : `\n${line}`, at, at);
    else type(draft, { text: `${draft.words.text}\n${line}` });
  }
  uploads--;
  changed();
}

/** The table leaves alone what is taken here, and would otherwise make a map of it. */
function watchPictures() {
  const picker = el("input", { type: "file", accept: PICTURES, multiple: true });
  byId("draft-picture").onclick = () => picker.click();
  picker.onchange = () => {
    addPictures([...(picker.files ?? [])]);
    picker.value = "";
  };
  /** @param {Event} event @param {DataTransfer | null} given */
  function take(event, given) {
    if (!editing || !given?.types.includes("Files")) return;
    delete byId("stage").dataset.drop;
    // Text that is copied from a document often comes with a picture of itself.
    if (event.type === "paste" && given.getData("text")) return;
    event.preventDefault();
    if (given.files.length && event.type !== "dragover") addPictures([...given.files]);
  }
  const panel = find("[data-panel=journal]", HTMLElement);
  panel.onpaste = (event) => take(event, event.clipboardData);
  panel.ondragover = panel.ondrop = (event) => take(event, event.dataTransfer);
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target, ctrlKey, metaKey, shiftKey, altKey, isComposing } = event;
  // The table's keys are not for someone who is writing, even with the focus on a button.
  if (!altKey && key !== "Escape") event.stopPropagation();
  if (isComposing || shiftKey || altKey) return;
  const format = (ctrlKey || metaKey) && target === text && { b: FORMATS.bold, i: FORMATS.italic }[key];
  if (format) format();
  else if (key === "Enter" && target === title) text.focus();
  else if (key !== "Enter" || target !== text || !continueList(text)) return;
  event.preventDefault();
}

export function prepareEditor() {
  preparePicker();
  watchPictures();
  box.onkeydown = press;
  title.oninput = () => editing && type(editing, { title: title.value });
  text.oninput = () => editing && type(editing, { text: text.value });
  title.onblur = () => setTimeout(takeIn);
  for (const name of ["compositionstart", "compositionend"])
    text.addEventListener(name, () => {
      composing = name === "compositionstart";
      // Its last `input` may be yet to come.
      setTimeout(takeIn);
    });
  for (const each of all("[data-format]", box)) each.onclick = FORMATS[each.dataset.format ?? ""];
  byId("draft-link").onclick = () => togglePicker(editing?.page ?? null);
  // A phone would put its keyboard away.
  byId("draft-tools").onmousedown = (event) => event.preventDefault();
  whenNew(() => [editing && newsFor(editing)], takeIn);
  whenNew(() => [editing, editing && troubleOf(editing), editing?.refusal], showTrouble);
  whenNew(
    () => [editing, editing && standing(editing), state.view.pages[editing?.page ?? ""], state.view.seats],
    () => {
      if (!editing) return;
      const page = state.view.pages[editing.page ?? ""] ?? { kind: editing.party ? "party" : "secret" };
      byId("draft-readers").textContent = readersOf(page);
      byId("draft-state").textContent = standing(editing);
      // Or leaving the table would warn of half-typed words.
      if (!isUnsaved(editing) && box.contains(document.activeElement))
        text.dispatchEvent(new Event("change"));
    },
  );
}
