// Undoing one's own typing. A field's own undo ends when another's change is put into it.
/** @typedef {{char: string, hidden: number}} Letter One that is deleted keeps its place. `hidden` counts the changes that took it out. */
/** @typedef {{added: Letter[], removed: Letter[]}} Step */
/** @typedef {{start: number, end: number, text: string}} Change */

const PAUSE_MS = 1000;
// What both versions share is looked for in pieces of these lengths, at so many places.
const [PIECES, PLACES] = [[40, 12, 4], 32];

/** The one stretch that differs, which ends no earlier than `caret`. @param {string} old @param {string} text @returns {Change} */
function stretch(old, text, caret = 0) {
  const shorter = Math.min(old.length, text.length);
  let [start, tail] = [0, 0];
  const furthest = caret ? Math.min(shorter, caret - Math.max(0, text.length - old.length)) : shorter;
  while (start < furthest && old[start] === text[start]) start++;
  while (tail < shorter - start && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { start, end: old.length - tail, text: text.slice(start, text.length - tail) };
}

/** The stretches that differ, last first. @param {string} old @param {string} text @returns {Change[]} */
function changes(old, text, offset = 0) {
  const { start, end, text: put } = stretch(old, text);
  const cut = old.slice(start, end);
  for (const length of PIECES)
    for (let place = 0; place < PLACES && cut.length >= length; place++) {
      // From the middle on, so that the halves are alike in size.
      const at = Math.floor((cut.length - length) * ((0.5 + place / PLACES) % 1));
      const piece = cut.slice(at, at + length);
      const found = put.indexOf(piece);
      if (found < 0 || found !== put.lastIndexOf(piece)) continue;
      return [
        ...changes(cut.slice(at), put.slice(found), offset + start + at),
        ...changes(cut.slice(0, at), put.slice(0, found), offset + start),
      ];
    }
  return cut || put ? [{ start: offset + start, end: offset + end, text: put }] : [];
}

/** @param {string} text @returns {Letter[]} */
const lettersOf = (text) => text.split("").map((char) => ({ char, hidden: 0 }));

/** @param {string} value The text to begin from. */
export function undoHistory(value) {
  let letters = lettersOf(value);
  /** @type {{undo: Step[], redo: Step[]}} */
  const steps = { undo: [], redo: [] };
  let last = { kind: "", caret: 0, time: 0 };
  const shown = () => letters.filter(({ hidden }) => !hidden);

  /** @param {Change} change @returns {Step} */
  function apply({ start, end, text }, visible = shown()) {
    const [added, removed] = [lettersOf(text), visible.slice(start, end)];
    const at = end ? letters.indexOf(visible[end - 1]) + 1 : 0;
    for (const letter of removed) letter.hidden++;
    if (text) letters = letters.slice(0, at).concat(added, letters.slice(at));
    return { added, removed };
  }

  return {
    /** @param {string} text @param {number} caret @param {string} kind An `inputType`. A run of one kind is one step. */
    typed(text, caret, kind) {
      if (text === value) return;
      const change = stretch(value, text, caret);
      const [step, previous] = [apply(change), steps.undo.at(-1)];
      const replaces = kind === "insertText" && change.end > change.start;
      const adjoins = change.start <= last.caret && last.caret <= change.end;
      const goesOn = kind && kind === last.kind && adjoins && !replaces && Date.now() - last.time < PAUSE_MS;
      if (previous && goesOn) {
        previous.added = previous.added.concat(step.added);
        previous.removed = previous.removed.concat(step.removed);
      } else steps.undo.push(step);
      [value, steps.redo, last] = [text, [], { kind, caret, time: Date.now() }];
    },

    /** Another's change, which is no step. @param {string} text */
    takeIn(text) {
      const visible = shown();
      for (const change of changes(value, text)) apply(change, visible);
      value = text;
    },

    /** The text after it and where it last differs, or null with no step left. @param {"undo" | "redo"} way */
    go(way) {
      const step = steps[way].pop();
      if (!step) return null;
      for (const letter of step.added) letter.hidden++;
      for (const letter of step.removed) letter.hidden--;
      steps[way === "undo" ? "redo" : "undo"].push({ added: step.removed, removed: step.added });
      const text = shown()
        .map(({ char }) => char)
        .join("");
      const change = stretch(value, text);
      [value, last.kind] = [text, ""];
      return { text, caret: change.start + change.text.length };
    },
  };
}
