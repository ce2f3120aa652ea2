// Editing a sheet. It lies over the mat and leaves the side panel free, so that play goes on.
import { all, ask, button, el, latestOnly, news, quiet, state, toast, whenNew } from "battlemat/sdk.js";
import { resumeDraft } from "./drafts.js";
import { editing, following, update } from "./editing.js";
import { carried, features, pools, spells } from "./editor_lists.js";
import { defences, notes, numbers, training, who } from "./editor_numbers.js";

const dialog = el("dialog", { id: "editor", ariaLabel: "Edit the sheet" });
const askForm = latestOnly();
/** @type {Element | null} */
let opener = null;

/** A field saves as it is left. */
function close() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  const [fault] = all("#editor-sections:not([hidden]) [aria-invalid]:not([data-warned])", dialog);
  if (!fault) {
    dialog.close();
    return opener instanceof HTMLElement ? opener.focus() : undefined;
  }
  // Once, so that a value that was refused is not taken for saved.
  fault.dataset.warned = "";
  fault.focus();
}

/** @param {string} token */
export async function edit(token) {
  opener = document.activeElement;
  const [blocks, form] = await Promise.all([
    editing.blocks ? { result: editing.blocks, error: null } : ask({ type: "sheet_blocks" }),
    ask({ type: "sheet_form", token }),
  ]);
  const error = blocks.error ?? form.error;
  if (error) return toast(error.message);
  Object.assign(editing, { token, blocks: blocks.result, form: form.result });
  const title = el("h2");
  following(title, () => {
    title.textContent = `Edit ${state.view.tokens[token]?.name}`;
  });
  const sections = [who, numbers, training, features, spells, pools, defences, carried, notes];
  dialog.replaceChildren(
    el("div", "head", title, quiet("Each field saves as you leave it."), button("Done", close, "primary")),
    el("div", { id: "editor-sections" }, ...sections.map((draw) => draw())),
    el("div", { id: "editor-draft" }),
  );
  if (!dialog.open) dialog.show();
  all("input", dialog)[0].focus();
  resumeDraft();
}

function refresh() {
  const { token } = editing;
  if (!dialog.open || state.link !== "up") return;
  if (!state.view.tokens[token]?.yours) {
    dialog.close();
    return toast("That token is no longer here, or no longer yours.");
  }
  askForm({ type: "sheet_form", token }, ({ result }) => {
    if (!result || editing.token !== token) return;
    editing.form = result;
    update(dialog);
  });
}

export function prepare() {
  document.body.append(dialog);
  dialog.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    close();
  };
  dialog.addEventListener("kept", refresh);
  whenNew(() => [news(), state.link], refresh);
}
