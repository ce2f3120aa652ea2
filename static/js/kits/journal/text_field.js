// Changing the text in a field under its writer's hands.

// How much of what lies beside the caret is looked for, to find its place again.
const CONTEXTS = [60, 24, 10, 4];
const LONGEST_TYPED = 100;
const MARKER = /^(#{1,6} |[-*+] |\d{1,9}[.)] )/;

/** The start of the match that is nearest to `near`, or -1. @param {string} text @param {string} part @param {number} near */
function nearest(text, part, near) {
  const [before, after] = [text.lastIndexOf(part, near), text.indexOf(part, near)];
  return before < 0 || (after >= 0 && after - near < near - before) ? after : before;
}

/** Where a place in one text is in a later version. @param {number} at @param {string} old @param {string} text */
export function placeIn(at, old, text) {
  if (text.startsWith(old.slice(0, at))) return at;
  if (text.endsWith(old.slice(at))) return text.length - (old.length - at);
  // It has changed on both sides.
  for (const length of CONTEXTS)
    for (const start of [Math.max(0, at - length), at]) {
      const part = old.slice(start, start < at ? at : at + length);
      const found = part ? nearest(text, part, start) : -1;
      if (found >= 0) return found + at - start;
    }
  return Math.min(at, text.length);
}

/** Keeps the caret by the same words. @param {HTMLTextAreaElement} field @param {string} text */
export function replaceText(field, text) {
  const { value, selectionStart, selectionEnd, selectionDirection, scrollTop } = field;
  field.value = text;
  const [start, end] = [selectionStart, selectionEnd].map((at) => placeIn(at, value, text));
  field.setSelectionRange(start, end, selectionDirection);
  field.scrollTop = scrollTop;
}

/** Put the caret somewhere, and scroll to it. @param {HTMLTextAreaElement} field @param {number} at */
export function moveCaret(field, at) {
  const { value, scrollTop, clientHeight } = field;
  // A field does not tell where its caret is drawn, but does tell how tall the text before it is.
  field.value = value.slice(0, at);
  const below = field.scrollHeight > clientHeight ? field.scrollHeight : 0;
  field.value = value;
  field.setSelectionRange(at, at);
  const inSight = below > scrollTop && below < scrollTop + clientHeight;
  field.scrollTop = inSight ? scrollTop : below - clientHeight / 3;
}

/** In place of what is selected, with a blank line between it and any other text. @param {HTMLTextAreaElement} field @param {string} text */
export function insertBlock(field, text) {
  const [before, after] = [field.value.slice(0, field.selectionStart), field.value.slice(field.selectionEnd)];
  const lead = !before || before.endsWith("\n\n") ? "" : before.endsWith("\n") ? "\n" : "\n\n";
  const tail = !after || after.startsWith("\n\n") ? "" : after.startsWith("\n") ? "\n" : "\n\n";
  insert(field, lead + text + tail);
}

/** As if it were typed. @param {HTMLTextAreaElement} field @param {string} text */
export function insert(field, text, start = field.selectionStart, end = field.selectionEnd) {
  field.focus();
  field.setSelectionRange(start, end);
  // The command scrolls to the caret and keeps a phone's keyboard in step, but is slow with many lines.
  const isShort = document.activeElement === field && text.length < LONGEST_TYPED;
  if (isShort && document.execCommand(text ? "insertText" : "delete", false, text)) return;
  field.setRangeText(text, start, end, "end");
  moveCaret(field, field.selectionEnd);
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Without the spaces at its ends, which a double click takes in. @param {HTMLTextAreaElement} field */
export function selected({ value, selectionStart, selectionEnd }) {
  const whole = value.slice(selectionStart, selectionEnd);
  const start = selectionEnd - whole.trimStart().length;
  return { start, end: start + whole.trim().length, words: whole.trim() };
}

/** Put a mark on both sides of what is selected, or take it off. @param {HTMLTextAreaElement} field @param {string} mark */
export function surround(field, mark) {
  const [{ start, end, words }, { value }, { length }] = [selected(field), field, mark];
  const [before, after] = [value.slice(0, start), value.slice(end)];
  const stars = Math.min(/\**$/.exec(before.slice(-3))?.[0].length ?? 0, /^\**/.exec(after)?.[0].length ?? 0);
  if (stars === length || stars === 3) {
    insert(field, words, start - length, end + length);
    field.setSelectionRange(start - length, end - length);
  } else if (!words && after.startsWith(mark) && /\S$/.test(before.slice(-1))) {
    // Pressed again after the words were typed.
    field.focus();
    field.setSelectionRange(end + length, end + length);
  } else {
    insert(field, mark + words + mark, start, end);
    field.setSelectionRange(start + length, end + length);
  }
}

/** @param {string} text @param {number} at */
const lineStart = (text, at) => text.slice(0, at).lastIndexOf("\n") + 1;

/** Begin each selected line with a marker, or take it off. @param {HTMLTextAreaElement} field @param {string} marker */
export function markLines(field, marker) {
  const [{ value }, { start, end }] = [field, selected(field)];
  const [from, to] = [lineStart(value, start), `${value}\n`.indexOf("\n", end)];
  const lines = value.slice(from, to).split("\n");
  const wanted = lines.every((line) => line.startsWith(marker)) ? "" : marker;
  insert(field, lines.map((line) => wanted + line.replace(MARKER, "")).join("\n"), from, to);
}

/** Enter starts a list's next item, or on an empty one ends the list. False outside one. @param {HTMLTextAreaElement} field */
export function continueList(field) {
  const { value, selectionStart: at } = field;
  const from = lineStart(value, at);
  const [whole, indent, marker, task, rest] =
    /^( *)([-*+]|\d{1,8}[.)]) (\[[ xX]\] )?(.*)$/.exec(value.slice(from, at)) ?? [];
  if (!whole) return false;
  if (rest)
    insert(
      field,
      `\n${indent}${marker.replace(/\d+/, (number) => `${Number(number) + 1}`)} ${task ? "[ ] " : ""}`,
    );
  else if ((value[at] ?? "\n") === "\n") insert(field, "\n", from, at);
  else return false;
  return true;
}
