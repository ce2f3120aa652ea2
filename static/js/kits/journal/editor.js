// The editor: a draft's fields, the buttons that write Markdown, and how its saving stands.
/** @import {Draft} from "./drafts.js" */
import { all, button, byId, el, find } from "../../core/dom.js";
import { changed, isGM, state, whenNew } from "../../core/state.js";
import { PICTURES, uploadPictures } from "../../hud/uploads.js";
import { setContents } from "../../ui/contents.js";
import { closeDeleted, toggleDeleted } from "./deleted_text.js";
import { discard, isLost, isUnsaved, keepAsNew, newsFor, save, saveAllOf, type, update } from "./drafts.js";
import { closePicker, preparePicker, togglePicker } from "./link_picker.js";
import { linkTo, UNCAPTIONED } from "./links.js";
import { fetchConverter, markdownOf } from "./pasting.js";
import { readersOf } from "./sharing.js";
import {
  continueList,
  insert,
  insertBlock,
  markLines,
  moveCaret,
  replaceText,
  surround,
} from "./text_field.js";
import { undoHistory } from "./undo.js";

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
let history = undoHistory("");

/** With null, the editor is put away, and what it held goes on being saved. @param {Draft | null} draft */
export function edit(draft) {
  const before = editing;
  editing = draft;
  closePicker();
  closeDeleted();
  if (draft) {
    [title.value, text.value] = [draft.words.title, draft.words.text];
    history = undoHistory(text.value);
    text.selectionStart = text.value.length;
    fetchConverter();
  }
  if (before) {
    update(before, { open: false });
    save(before);
  }
  if (draft) update(draft, { open: true });
}

export const focusEditor = () => (title.value ? text : title).focus();

/** @param {"undo" | "redo"} way */
function retrace(way) {
  const after = history.go(way);
  if (!editing || !after) return;
  replaceText(text, after.text);
  moveCaret(text, after.caret);
  type(editing, { text: after.text });
}

function takeIn() {
  const news = editing && !composing && newsFor(editing);
  if (!editing || !news) return;
  // The server trims a title, and would take the space from between two words as they are typed.
  const words = { title: document.activeElement === title ? title.value : news.title, text: news.text };
  const party = state.view.pages[editing.page ?? ""].kind === "party";
  if (words.title === title.value && words.text === text.value && party === editing.party) return;
  if (words.title !== title.value) title.value = words.title;
  if (words.text !== text.value) replaceText(text, words.text);
  history.takeIn(text.value);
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
export async function addPictures(files) {
  const draft = editing;
  if (!draft) return;
  uploads++;
  changed();
  await uploadPictures(files, (id) => {
    // Never the file's name, which may be a spoiler.
    const line = `!${linkTo(UNCAPTIONED, "picture", id)}\n`;
    const [before, at] = [text.value[text.selectionEnd - 1] ?? "\n", text.selectionEnd];
    if (editing === draft) insert(text, before === "\n" ? line : `\n${line}`, at, at);
    else type(draft, { text: `${draft.words.text}\n${line}` });
  });
  uploads--;
  changed();
}

function watchPictures() {
  const picker = el("input", { type: "file", accept: PICTURES, multiple: true });
  byId("draft-picture").onclick = () => picker.click();
  picker.onchange = () => {
    addPictures([...(picker.files ?? [])]);
    picker.value = "";
  };
}

/** The table leaves alone what is taken here. @param {ClipboardEvent} event */
function paste(event) {
  const given = event.clipboardData;
  if (!editing || !given) return;
  const markdown = event.target === text ? markdownOf(given) : "";
  if (markdown.startsWith("\n")) insertBlock(text, markdown.trim());
  else if (markdown) insert(text, markdown);
  // Text that is copied from a document often comes with a picture of itself.
  else if (given.files.length && !given.getData("text")) addPictures([...given.files]);
  else return;
  event.preventDefault();
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target, ctrlKey, metaKey, shiftKey, altKey, isComposing } = event;
  // The table's keys are not for someone who is writing, even with the focus on a button.
  if (!altKey && key !== "Escape") event.stopPropagation();
  if (isComposing || altKey) return;
  if (key === "Escape") return byId("page-done").focus();
  // A keyboard with no Latin letters has these keys where QWERTY does.
  const letter = /^[ -~]$/.test(key) ? key.toLowerCase() : event.code.replace("Key", "").toLowerCase();
  if ((ctrlKey || metaKey) && target === text && (letter === "z" || (letter === "y" && ctrlKey))) {
    event.preventDefault();
    return retrace(letter === "y" || shiftKey ? "redo" : "undo");
  }
  if (shiftKey) return;
  const format = (ctrlKey || metaKey) && target === text && { b: FORMATS.bold, i: FORMATS.italic }[key];
  if (format) format();
  else if (key === "Enter" && target === title) text.focus();
  else if (key !== "Enter" || target !== text || !continueList(text)) return;
  event.preventDefault();
}

export function prepareEditor() {
  preparePicker();
  watchPictures();
  find("[data-panel=journal]", HTMLElement).onpaste = paste;
  box.onkeydown = press;
  title.oninput = () => editing && type(editing, { title: title.value });
  text.oninput = (event) => {
    history.typed(text.value, text.selectionEnd, event instanceof InputEvent ? event.inputType : "");
    if (editing) type(editing, { text: text.value });
  };
  // From a menu, or a phone's gesture.
  text.onbeforeinput = (event) => {
    if (!event.inputType.startsWith("history")) return;
    event.preventDefault();
    retrace(event.inputType === "historyUndo" ? "undo" : "redo");
  };
  byId("draft-deleted").onclick = () =>
    toggleDeleted(async () => {
      if (editing && state.link === "up") await saveAllOf(editing);
      return editing?.page ?? null;
    });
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
