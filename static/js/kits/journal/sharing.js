// Who has a page, and the GM's controls for handing it out and taking it back.
import { button, byId, el, quiet } from "../../core/dom.js";
import { isGM, players, state } from "../../core/state.js";
import { act } from "../../ui/act.js";
import { setContents } from "../../ui/contents.js";
import { seatChoice } from "../../ui/seat_choice.js";

const [line, card] = [byId("page-readers"), byId("page-sharing")];
let shown = "";
let unanswered = 0;
/** The ticks fall behind after an undo, a refusal or another GM's change. */
let isUpToDate = () => true;

/** @param {{kind: string, seats?: string[] | null, everyone?: boolean}} page */
export function readersOf({ kind, seats, everyone }) {
  if (kind === "party") return "The whole party can write here";
  if (kind === "secret") return "Only the GM has this";
  if (everyone) return "Everyone has this";
  if (!seats) return "Handed to you";
  const names = seats.flatMap((id) => state.view.seats[id]?.name ?? []);
  return `Handed to ${names.join(", ") || "nobody who is still here"}`;
}

export function closeSharing() {
  card.hidden = true;
  card.replaceChildren();
}

/** @param {string} page @param {{seats?: string[], party?: boolean}} whom */
async function share(page, whom) {
  unanswered++;
  await act({ type: "share_page", page, ...whom });
  unanswered--;
  if (page === shown && state.view.pages[page]) showReaders(page);
  // The button that was pressed may be gone.
  if (document.activeElement === document.body) byId("page-title").focus({ preventScroll: true });
}

/** The seats that have it, but for the GMs. @param {string} id */
function holdersOf(id) {
  const { kind, seats } = state.view.pages[id];
  const others = Object.entries(state.view.seats).filter(([, { role }]) => role !== "gm");
  return seats ?? (kind === "party" ? players() : others).map(([seat]) => seat);
}

/** Each tick hands the page over or takes it back at once. @param {string} id */
function openSharing(id) {
  const { kind } = state.view.pages[id];
  const choice = seatChoice(holdersOf(id), (chosen) => chosen && share(id, { seats: chosen }));
  const { seats } = state.view;
  isUpToDate = () =>
    seats === state.view.seats && `${choice.value()?.sort()}` === `${[...holdersOf(id)].sort()}`;
  // Everyone has a button of its own, which no slip of an arrow key can press.
  choice.element.querySelector("[role=radiogroup]")?.remove();
  const toParty = button("Let the party write in it", () => {
    closeSharing();
    share(id, { party: true });
  });
  card.replaceChildren(el("p", "quiet", "Tick who has it."), choice.element, kind === "party" ? "" : toParty);
  card.hidden = false;
}

/** @param {string} id */
export function showReaders(id) {
  const page = state.view.pages[id];
  if (!isGM()) return setContents(line, [quiet(readersOf(page))]);
  shown = id;
  if (!card.hidden && !unanswered && !isUpToDate()) openSharing(id);
  /** @param {{seats?: string[]}} whom */
  const sharing = (whom) => () => {
    closeSharing();
    share(id, whom);
  };
  const toggle = () => {
    if (card.hidden) openSharing(id);
    else closeSharing();
    showReaders(id);
  };
  setContents(line, [
    quiet(readersOf(page)),
    el(
      "div",
      {},
      !page.everyone && button("Share with all", sharing({})),
      button("Hand to…", toggle, { ariaExpanded: `${!card.hidden}` }),
      page.kind !== "secret" && button("Take back", sharing({ seats: [] })),
    ),
  ]);
}
