// The passages that were lately deleted from a page, and putting one back.
import { button, byId, el, find, quiet } from "../../core/dom.js";
import { ask } from "../../core/link.js";
import { insertBlock } from "./text_field.js";

const [box, opener] = [byId("deleted-text"), byId("draft-deleted")];
const field = find("#draft-text", HTMLTextAreaElement);

export function closeDeleted() {
  box.hidden = true;
  opener.ariaExpanded = "false";
}

/** @param {{by: string, text: string}} cut */
function row({ by, text }) {
  const restore = () => {
    closeDeleted();
    field.selectionStart = field.selectionEnd;
    insertBlock(field, text);
  };
  const about = quiet(`Deleted by ${by}`);
  return el("li", {}, el("p", {}, text), about, button("Put it back", restore));
}

/** @param {() => Promise<string | null>} saved Gives the page, once the server has what was last deleted. */
export async function toggleDeleted(saved) {
  if (!box.hidden) return closeDeleted();
  [box.hidden, opener.ariaExpanded] = [false, "true"];
  box.replaceChildren(quiet("Looking…"));
  box.focus();
  const page = await saved();
  const { result, error } = page ? await ask({ type: "cut_text", page }) : { result: null, error: null };
  const rows = result?.cuts.map(row) ?? [];
  const none = error?.message ?? "No passage has been deleted from this page lately.";
  box.replaceChildren(rows.length ? el("ul", {}, ...rows) : quiet(none));
}
