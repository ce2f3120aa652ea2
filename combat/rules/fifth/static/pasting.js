// Pasting a stat block: what was understood is shown beside the text, before it is saved.
import { ask, button, el, latestOnly, send, statBlocks } from "battlemat/sdk.js";
import { labelled, partsOf, showFault } from "./controls.js";

const PAUSE_MS = 200;
const SAVE = "Save to the library";

const dialog = el("dialog", { id: "pasting", ariaLabel: "Paste a stat block" });
const text = el("textarea", { rows: 12, spellcheck: false });
const typed = el("div", "typed", labelled("The stat block’s text", text));
const unread = el("div", { className: "unread", role: "status" });
const compared = el("table");
const block = el("div", { id: "pasted" });
const save = el("button", { className: "primary", disabled: true }, SAVE);
const askReading = latestOnly();
let timer = 0;

/** @param {{unread: string[], notes: string[], replaces: string | null, parts: {text: string, read: string, by_hand: string}[]}} reading */
function showReading({ unread: lines, notes, replaces, parts }) {
  const count = lines.length === 1 ? "1 line was" : `${lines.length} lines were`;
  unread.replaceChildren(
    lines.length ? `${count} not understood, and will be kept as text:` : "Every line was understood.",
    el("ul", {}, ...lines.map((line) => el("li", {}, el("mark", {}, line)))),
    el("ul", {}, ...notes.map((note) => el("li", "problem", note))),
  );
  const rows = parts.map(({ text, read, by_hand }) => {
    const understood = [read || "Kept as text", by_hand && `by hand: ${by_hand}`].filter(Boolean).join("; ");
    return el("tr", {}, el("td", "quiet", text), el("td", {}, understood));
  });
  const heads = ["As written", "As understood"].map((title) => el("th", { scope: "col" }, title));
  compared.replaceChildren(rows.length ? el("tr", {}, ...heads) : "", ...rows);
  save.textContent = replaces ? "Replace the library’s" : SAVE;
}

/** @param {string} [fault] */
function clear(fault) {
  showFault(typed, fault);
  for (const box of [unread, block, compared]) box.replaceChildren();
}

async function read() {
  const [asked, kit] = [text.value, await statBlocks.load()];
  if (!asked.trim()) return clear();
  askReading({ type: "reading", text: asked }, async ({ result, error }) => {
    const drawn = result && (await ask({ type: "creature_block", text: asked })).result;
    if (text.value !== asked) return;
    save.disabled = !drawn;
    if (!drawn) return clear(error && partsOf(error.message).reason);
    showFault(typed);
    kit?.showStatBlock(block, drawn);
    showReading(result);
  });
}

/** The text stays if the dialog is closed unsaved. @param {(id: string) => void} done Given its id in the library. */
export function paste(done) {
  text.oninput = () => {
    save.disabled = true;
    clearTimeout(timer);
    timer = setTimeout(read, PAUSE_MS);
  };
  save.onclick = async () => {
    const { result, error } = await send({ type: "read_creature", text: text.value });
    if (error) return showFault(typed, partsOf(error.message).reason);
    [text.value, save.disabled] = ["", true];
    clear();
    dialog.close();
    done(result.saved);
  };
  dialog.replaceChildren(
    el("h2", {}, "Paste a stat block"),
    el("p", "quiet", "From a PDF, a web page or your notes, in 2014 or 2024 wording."),
    el("div", { className: "beside", tabIndex: -1 }, el("div", "stack", typed, unread), block, compared),
    el(
      "div",
      "row",
      save,
      button("Close", () => dialog.close()),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  text.focus();
}
