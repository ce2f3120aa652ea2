// The Journal panel, which shows the list, one page or the editor.
/** @import {Draft} from "./drafts.js" */
import { button, byId, el, find } from "../../core/dom.js";
import { send } from "../../core/link.js";
import { LOOKING_AS } from "../../core/server.js";
import { changed, isOn, state, switchTo, whenNew } from "../../core/state.js";
import { openPanel } from "../../hud/panels.js";
import { act } from "../../ui/act.js";
import { gallery } from "../index.js";
import { draftOf, drafts, isUnsaved, prepareDrafts, save } from "./drafts.js";
import { edit, editing, focusEditor, prepareEditor } from "./editor.js";
import { searchField, showList, stranded } from "./list.js";
import { layOut, prepareReader, sourcesOf } from "./reader.js";
import { closeSharing, showReaders } from "./sharing.js";
import { markRead, opened, own } from "./unread.js";

const panel = find("[data-panel=journal]", HTMLElement);
const [said, wide] = [byId("journal-said"), byId("journal-wide")];

/** The page that is being read, if any. */
let reading = "";
/** Nothing is fetched for a panel that is shut. */
let onScreen = false;

const page = () => (editing ? undefined : state.view.pages[reading]);

/** @param {string} id Or none, for the list. */
function turnTo(id) {
  reading = id;
  said.replaceChildren();
  closeSharing();
  edit(null);
  changed();
  panel.scrollTop = 0;
}

/** @param {string} id */
export function read(id) {
  turnTo(id);
  byId("page-title").focus({ preventScroll: true });
}

/** @param {Draft} draft */
function write(draft) {
  turnTo("");
  edit(draft);
  focusEditor();
}

function back() {
  const from = reading;
  turnTo("");
  const row = byId("page-list").querySelector(`[data-page="${from}"]`);
  (row instanceof HTMLElement ? row : panel).focus();
}

async function finish() {
  const draft = editing;
  if (!draft) return;
  if (state.link === "up") {
    // The first may be a save that was already on its way.
    await save(draft);
    await save(draft);
    if (editing !== draft || isUnsaved(draft)) return;
  }
  if (state.view.pages[draft.page ?? ""] && !isUnsaved(draft)) read(draft.page ?? "");
  else back();
}

function remove() {
  const id = reading;
  const { title, text, kind } = state.view.pages[id];
  async function restore() {
    // Undo is refused while the table is paused, and by now it may mean something else.
    const undoes = !state.view.pages[id] && state.view.you.undo === "deleting a page";
    if (state.view.pages[id] || (undoes && !(await send({ type: "undo" })).error)) read(id);
    else act({ type: "add_page", title, text, party: kind === "party" }, (result) => read(result.id));
  }
  act({ type: "remove_page", page: id }, () => {
    const undo = button("Bring it back", restore);
    said.replaceChildren(el("span", {}, `“${title}” is deleted.`), undo);
    undo.focus();
  });
}

function arrange() {
  const shown = page();
  const listing = !editing && !shown;
  const writable = Boolean(shown?.writable) && !LOOKING_AS;
  const parts = {
    "journal-bar": true,
    "journal-index": listing,
    "journal-search": listing,
    "new-page": listing,
    "journal-back": !listing,
    page: shown,
    "edit-page": writable,
    "delete-page": writable,
    "page-editor": editing,
    "page-done": editing,
  };
  for (const [id, wanted] of Object.entries(parts))
    document.getElementById(id)?.toggleAttribute("hidden", !wanted);
  panel.dataset.shows = editing ? "editor" : shown ? "page" : "list";
  byId("page-title").textContent = shown?.title ?? "";
  if (shown) showReaders(reading);
  if (reading && listing) {
    reading = "";
    said.replaceChildren("That page has been deleted or taken back.");
  }
}

/** @param {boolean} on */
function widen(on) {
  switchTo("wide journal", on);
  wide.ariaPressed = `${on}`;
}

function watchView() {
  whenNew(() => [editing, reading, page(), state.view.seats], arrange);
  whenNew(
    () => (onScreen && page() ? sourcesOf(reading) : []),
    () => {
      if (!onScreen || !page()) return;
      layOut(reading);
      markRead(reading);
    },
  );
  const isListing = () => onScreen && !editing && !page();
  const listed = () => [state.view.pages, state.view.seats, state.link, opened, own.coming];
  whenNew(
    () => (isListing() ? [...listed(), searchField.value, ...stranded()] : []),
    () => isListing() && showList(write),
  );
  new ResizeObserver(() => {
    onScreen = panel.offsetParent !== null;
    changed();
  }).observe(panel);
}

export function prepare() {
  for (const start of [prepareDrafts, prepareEditor, prepareReader, watchView]) start();
  panel.tabIndex = -1;
  searchField.oninput = changed;
  document.getElementById("new-page")?.addEventListener("click", () => write(draftOf(null)));
  byId("edit-page").onclick = () => write(draftOf(reading));
  byId("page-done").onclick = finish;
  byId("journal-back").onclick = back;
  byId("delete-page").onclick = remove;
  wide.onclick = () => widen(wide.ariaPressed !== "true");
  widen(isOn("wide journal"));
  gallery.load().then((kit) => kit?.mount(byId("journal-pictures")));
  const interrupted = [...drafts].find((draft) => draft.open);
  if (!interrupted) return;
  openPanel("journal");
  write(interrupted);
}
