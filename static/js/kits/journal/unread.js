// Which pages this seat has yet to open, and the notice of one that has just come.
import { button, el, find } from "../../core/dom.js";
import { call } from "../../core/server.js";
import { changed, isGM, isSpectator, state, whenNew } from "../../core/state.js";
import { setContents } from "../../ui/contents.js";
import { seenElsewhere, stored } from "./stored.js";

const MOST_NOTICES = 3;

/** A new set at each change, for `whenNew`. @type {Set<string>} */
export let opened = new Set(stored.read.get());
/** While a page of this seat's own is on its way, or the list of those it had, none is known to be news. */
export const own = { coming: 0 };

/** @param {string} id */
export const isUnread = (id) => !opened.has(id) && !own.coming;

/** @param {string[]} ids */
function note(ids) {
  opened = new Set(ids);
  stored.read.set(ids);
}

/** @param {string} id */
export function markRead(id) {
  if (opened.has(id)) return;
  note([...opened, id]);
  changed();
}

async function recallRead() {
  if (!seenElsewhere || stored.arrival.get()[1]) return;
  own.coming++;
  const { result } = await call("pages", { at: `${seenElsewhere}` });
  own.coming--;
  if (result) {
    note([...opened, ...result.pages]);
    stored.arrival.set([seenElsewhere, true]);
  }
  changed();
}

/** @param {HTMLElement} notices */
export function watchUnread(notices) {
  const tab = find("[data-tab=journal]", HTMLElement);
  let known = state.view.pages;
  /** @type {string[]} */
  let fresh = [];

  function takeStock() {
    const { pages } = state.view;
    const ids = Object.keys(pages);
    // One that is taken back and handed over again is new again.
    const gone = (/** @type {string} */ id) => known[id] && !pages[id];
    const gms = isGM() ? ids.filter((id) => pages[id].kind !== "party" && !opened.has(id)) : [];
    if (gms.length || [...opened].some(gone)) note([...opened, ...gms].filter((id) => !gone(id)));
    if (!isGM() && !isSpectator()) fresh.push(...ids.filter((id) => !known[id]));
    known = pages;
  }

  /** @param {string} id @param {string} title */
  function notice(id, title) {
    const open = el("button", { className: "primary", name: id }, el("span", {}, `New page: ${title}`));
    open.dataset.page = id;
    const later = () => {
      fresh = fresh.filter((each) => each !== id);
      changed();
    };
    return el("div", {}, open, button("✕", later, { className: "icon", ariaLabel: `Read ${title} later` }));
  }

  recallRead();
  whenNew(() => [state.view.pages], takeStock);
  whenNew(
    () => [state.view.pages, opened, own.coming],
    () => {
      fresh = fresh.filter((id) => known[id] && !opened.has(id));
      if (Object.keys(known).some(isUnread)) tab.setAttribute("aria-description", "Unread pages");
      else tab.removeAttribute("aria-description");
    },
  );
  const shown = () => fresh.filter(isUnread).slice(-MOST_NOTICES);
  whenNew(
    () => shown().flatMap((id) => [id, known[id].title]),
    () =>
      setContents(
        notices,
        shown().map((id) => notice(id, known[id].title)),
      ),
  );
}
