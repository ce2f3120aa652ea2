// The Journal panel, which shows the list, one page or the editor.
/** @import {Draft} from "./drafts.js" */
import { button, byId, el, find } from "../../core/dom.js";
import { send } from "../../core/link.js";
import { LOOKING_AS } from "../../core/server.js";
import { changed, isGM, isOn, state, switchTo, whenNew } from "../../core/state.js";
import { openPanel } from "../../hud/panels.js";
import { isBundle, uploadPictures } from "../../hud/uploads.js";
import { act } from "../../ui/act.js";
import { toast } from "../../ui/notices.js";
import { gallery } from "../index.js";
import { draftOf, drafts, isLost, isUnsaved, prepareDrafts, saveAllOf } from "./drafts.js";
import { addPictures, edit, editing, focusEditor, prepareEditor } from "./editor.js";
import { searchField, showList, stranded } from "./list.js";
import { placeRead, showMarked, showPlace } from "./places.js";
import { arriveBy, layOut, prepareReader, sourcesOf } from "./reader.js";
import { closeSharing, showReaders } from "./sharing.js";
import { stored } from "./stored.js";
import { moveCaret } from "./text_field.js";
import { markRead, opened, own } from "./unread.js";

const panel = find("[data-panel=journal]", HTMLElement);
const [said, wide] = [byId("journal-said"), byId("journal-wide")];

const field = find("#draft-text", HTMLTextAreaElement);

/** The pages whose links led here, and how far each was scrolled. @type {{id: string, top: number}[]} */
let trail = [];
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

/** @param {string} id @param {Parameters<typeof arriveBy>[0]} how */
function read(id, how = {}) {
  arriveBy(how);
  turnTo(id);
  byId("page-title").focus({ preventScroll: true });
}

const here = () => ({ id: reading, top: panel.scrollTop });

/** @param {typeof trail[0]} place */
const returnTo = ({ id, top }) => read(id, { scroll: () => panel.scrollTo({ top }) });

/** A link, a notice or a row of the list. @param {string} id */
export function follow(id) {
  const sought = editing || page() ? "" : searchField.value;
  if (page() && id !== reading) trail = [...trail, here()];
  read(id, { sought, scroll: showMarked });
}

const previous = () => trail.findLast(({ id }) => state.view.pages[id]);

function goBack() {
  const place = previous();
  if (!place) return;
  trail = trail.slice(0, trail.indexOf(place));
  returnTo(place);
}

function editHere() {
  const draft = draftOf(reading);
  const at = placeRead(draft.words.text);
  write(draft);
  moveCaret(field, at);
}

/** Anywhere on the Journal, since the table would make a map of it. @param {DragEvent} event */
function drop(event) {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (panel.hidden || !event.dataTransfer?.types.includes("Files") || files.some(isBundle)) return;
  event.preventDefault();
  if (!files.length || event.type !== "drop") return;
  if (page()?.writable && !LOOKING_AS) write(draftOf(reading));
  if (editing) addPictures(files);
  else if (isGM()) uploadPictures(files);
  else toast("Drop a picture on one of the party’s pages.");
}

/** @param {Draft} draft */
function write(draft) {
  turnTo("");
  edit(draft);
  focusEditor();
}

function back() {
  const from = reading;
  trail = [];
  turnTo("");
  const row = byId("page-list").querySelector(`[data-page="${from}"]`);
  (row instanceof HTMLElement ? row : panel).focus();
}

async function finish() {
  const draft = editing;
  if (!draft) return;
  if (state.link === "up") {
    await saveAllOf(draft);
    if (editing !== draft) return;
  }
  // The editor is asking what to do with the text.
  if (isLost(draft) || (state.link === "up" && isUnsaved(draft)))
    return byId("draft-trouble").querySelector("button")?.focus();
  const [id, { value, selectionStart }] = [draft.page ?? "", field];
  if (state.view.pages[id] && !isUnsaved(draft)) read(id, { scroll: () => showPlace(value, selectionStart) });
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
    "page-before": shown && previous(),
    "draft-deleted": editing,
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
  const before = byId("page-before");
  before.title =
    before.ariaLabel = `Back to ${state.view.pages[previous()?.id ?? ""]?.title ?? "the last page"}`;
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
  whenNew(() => [editing, reading, page(), previous(), state.view.seats], arrange);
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
  byId("edit-page").onclick = editHere;
  byId("page-before").onclick = goBack;
  byId("side").ondragover = byId("side").ondrop = drop;
  byId("page-done").onclick = finish;
  byId("journal-back").onclick = back;
  byId("delete-page").onclick = remove;
  wide.onclick = () => widen(wide.ariaPressed !== "true");
  widen(isOn("wide journal"));
  gallery.load().then((kit) => kit?.mount(byId("journal-pictures")));
  const interrupted = [...drafts].find((draft) => draft.open);
  const places = stored.place.get();
  addEventListener("pagehide", () => stored.place.set(onScreen && page() ? [...trail, here()] : []));
  if (!interrupted && !state.view.pages[places.at(-1)?.id]) return;
  openPanel("journal");
  if (interrupted) return write(interrupted);
  trail = places;
  goBack();
}
