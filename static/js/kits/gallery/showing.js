// What is on show: it opens on a player's screen or waits in a card, and the GM has a card to put it away.
import { canvas } from "../../core/camera.js";
import { all, button, byId, el, intercept } from "../../core/dom.js";
import { isGM, isSpectator, plays, state, whenNew } from "../../core/state.js";
import { fieldInUse } from "../../core/typing.js";
import { coversMat } from "../../hud/panels.js";
import { act } from "../../ui/act.js";
import { isNew, isOnShow, markSeen, nameOf, seen, thumbnail, whom } from "./pictures.js";
import { close, open, openOverAll, openOverMat, viewed } from "./viewer.js";

const cards = el("section", { id: "on-show", ariaLabel: "Pictures on show" });
let pressing = false;

// A phone with a panel open leaves less of the mat than this, in pixels.
const LEAST_HEIGHT = 240;
const isCramped = () => !isSpectator() && (coversMat() || byId("stage").clientHeight < LEAST_HEIGHT);

/** The latest that is on this seat's screen. */
function current() {
  const up = Object.entries(state.view.pictures).filter(([, picture]) => picture.up);
  return up.sort(([, a], [, b]) => b.shown - a.shown)[0]?.[0];
}

/** The tokens of this seat's that are up, and the questions that wait for it. */
function duties() {
  const { turn, prompts, tokens, elsewhere } = state.view;
  const own = (/** @type {string} */ id) => (id in tokens || id in elsewhere) && plays(id);
  const asked = Object.keys(prompts).filter((id) => own(prompts[id].token));
  return { up: turn?.up.filter(own) ?? [], asked };
}

/** In the middle of something that a picture over the mat would spoil. */
const isBusy = () =>
  pressing ||
  state.tool !== "select" ||
  duties().asked.length > 0 ||
  Boolean(isCramped() ? (fieldInUse() ?? all("#page-editor :focus")[0]) : fieldInUse()?.closest("#stage")) ||
  all("dialog:modal").length > 0;

function follow() {
  const id = current();
  // Nobody is at a shared screen to say what it has seen.
  const due = id && (isSpectator() || (isNew(id) && (viewed?.onShow || !isBusy())));
  if (due) (isCramped() ? openOverAll : openOverMat)(id);
  else if (viewed?.onShow) close(!document.hidden);
}

/** @param {string} id @param {string} words @param {HTMLElement[]} controls */
function card(id, words, ...controls) {
  const name = nameOf(state.view.pictures[id]);
  const look = button("", () => open(id), "look");
  look.append(thumbnail(id), el("span", {}, el("strong", {}, name), el("small", "quiet", words)));
  return el("div", "card", look, ...controls);
}

function showCards() {
  const id = current();
  const waiting = id && isNew(id) && !viewed && !isGM() ? [id] : [];
  const shown = Object.entries(state.view.pictures).filter(([, picture]) => isOnShow(picture));
  const focused = all("button", cards).findIndex((each) => each.matches(":focus"));
  cards.replaceChildren(
    ...waiting.map((each) =>
      card(
        each,
        "The GM shows you this. Open it",
        button("✕", () => markSeen(each), { className: "icon", ariaLabel: "Not now" }),
      ),
    ),
    ...shown.map(([picture, { up_for: seats }]) =>
      card(
        picture,
        `On show to ${whom(seats)}`,
        button("Put away", () => act({ type: "put_away_picture", picture })),
      ),
    ),
  );
  if (focused >= 0) (all("button", cards)[focused] ?? (coversMat() ? byId("panel-journal") : canvas)).focus();
}

export function watchShowings() {
  byId("everywhere").after(cards);
  intercept(window, ["pointerdown", "pointerup", "pointercancel"], ({ type, target }) => {
    pressing = type === "pointerdown" && target === byId("mat");
  });
  whenNew(() => [current(), state.view.pictures[current()]?.shown], follow);
  const hasNoRoom = () => isCramped() && all("#stage > #viewer[open]").length > 0;
  const sizes = new ResizeObserver(() => hasNoRoom() && close(false));
  for (const id of ["stage", "side"]) sizes.observe(byId(id));
  // A turn that begins needs the mat, so the picture goes back to its card.
  let before = Object.values(duties()).flat();
  whenNew(
    () => [state.view.turn, state.view.prompts],
    () => {
      const [was, now] = [before, Object.values(duties()).flat()];
      before = now;
      if (viewed?.onShow && now.some((each) => !was.includes(each))) close(false);
    },
  );
  whenNew(
    () => [state.tool],
    () => state.tool !== "select" && viewed?.onShow && close(false),
  );
  whenNew(() => [state.view.pictures, state.view.seats, seen, viewed], showCards);
}
