// The top bar: the table's name, the turn order, and who is here.
/** @import {Afar, Turn} from "../core/types.js" */

import { bringIntoView } from "../core/camera.js";
import { button, byId, el, find, quiet } from "../core/dom.js";
import { middle } from "../core/grid.js";
import { iconUrl, LOOKING_AS, portraitUrl } from "../core/server.js";
import { anywhere, cast, changed, isGM, isWatching, kindOf, select, state, whenNew } from "../core/state.js";
import { colourOf } from "../draw/token_colours.js";
import { act } from "../ui/act.js";
import { setContents } from "../ui/contents.js";
import { fieldsOf, inputRow } from "../ui/inputs.js";
import { isDown, placesOf } from "./turn_places.js";

// With more places than this, the portraits are smaller.
const ROOMY = 14;

/** @param {Afar} token */
export function piece(token) {
  const { picture, icon, name } = token;
  const plain = () => (icon ? el("img", { src: iconUrl(icon), alt: "" }) : [...name][0]);
  const face = picture ? el("img", { src: portraitUrl(picture), alt: "", className: "portrait" }) : plain();
  const ring = el("span", { className: "piece", ariaHidden: "true" }, face);
  ring.dataset.side = token.thing ? "thing" : token.side;
  if (!token.thing) ring.style.backgroundColor = colourOf(token);
  return ring;
}

/** @param {string} id @param {string[]} group To select with it. */
export function goTo(id, group = []) {
  const { scene } = state.view.elsewhere[id] ?? {};
  // The view comes before the answer.
  if (scene && !isWatching()) act({ type: "view_scene", scene }, () => state.view.tokens[id] && goTo(id));
  if (!state.view.tokens[id]) return;
  select(id, group);
  state.clicked = id;
  bringIntoView(middle(state.view.tokens[id]));
  changed();
}

/** @type {Record<string, string>} */
const chosen = {};

/** @param {string[]} [tokens] Or else all but the bystanders. */
export const startFight = (tokens) =>
  act({ type: "start_combat", in_sight: true, tokens, ...fieldsOf(chosen) }, () => {
    chosen.opening = "";
  });

function starting() {
  const openings = Object.entries(state.view.table.openings);
  /** @type {[string, string][]} */
  const options = [["", "The usual way"], ...openings];
  return [
    openings.length > 0 && inputRow({ name: "opening", label: "Opening", options }, chosen),
    button("Start the fight", () => startFight()),
  ];
}

/** "Goblin × 7", or "Chief + 3" if they are not alike. @param {Afar[]} members */
export function groupName([first, ...rest]) {
  if (!rest.length) return first.name;
  const alike = rest.every((other) => kindOf(other) === kindOf(first));
  return alike ? `${kindOf(first)} × ${rest.length + 1}` : `${first.name} + ${rest.length}`;
}

/** The name of the portrait that is pointed at. It lies outside the strip, which would cut it off. */
const caption = el("div", { id: "turn-caption", ariaHidden: "true", hidden: true });

function showCaption() {
  const chip =
    byId("turns").querySelector(".chip:hover") ?? byId("turns").querySelector(".chip:focus-visible");
  caption.hidden = !chip;
  if (!(chip instanceof HTMLElement)) return;
  caption.textContent = chip.dataset.caption ?? "";
  const { left, width, bottom } = chip.getBoundingClientRect();
  const x = Math.min(left + (width - caption.offsetWidth) / 2, innerWidth - caption.offsetWidth - 6);
  caption.style.translate = `${Math.max(6, x)}px ${bottom + 6}px`;
}

/** @param {Turn} turn @param {Turn["order"]} rows */
function chip(turn, rows) {
  const { tokens, floors, table } = state.view;
  const ids = rows.map(({ token }) => token);
  const members = ids.map(anywhere);
  const able = ids.filter((each) => !isDown(each));
  const id = able.find((each) => tokens[each]) ?? able[0] ?? ids[0];
  const [token, done, name] = [anywhere(id), rows.every((row) => row.done), groupName(members)];
  const own = token.yours && !isWatching() ? ids.filter((each) => tokens[each]?.yours) : [];
  // Like monsters with a turn each are gone through, one at a press.
  const press = () =>
    rows[0].group ? goTo(id, own) : goTo(ids[(ids.indexOf(state.selected ?? "") + 1) % ids.length]);
  const ariaCurrent = `${rows.some(({ slot }) => slot === turn.slot)}`;
  const control = button("", press, { ariaCurrent, name: rows[0].slot });
  const count = ids.length > 1 ? (name.match(/ [×+] \d+$/)?.[0] ?? "") : "";
  const called = el("span", "name", name.slice(0, name.length - count.length));
  control.append(piece(token), called, count && el("span", "count", count));
  // Where sides take turns, a chip's place says nothing.
  const bySides = !table.has_initiative;
  const up = turn.up.includes(id);
  const floor = floors.find((each) => each.id === token.scene)?.name ?? "another floor";
  const notes = [bySides && (done ? "has gone" : up && "may go"), !tokens[id] && `on ${floor}`].filter(
    Boolean,
  );
  control.dataset.caption = [name, ...notes].join(" · ");
  if (notes.length) control.setAttribute("aria-description", notes.join(", "));
  if (!count && kindOf(token) !== name) control.dataset.number = name.slice(kindOf(token).length + 1);
  const looks = {
    chip: true,
    down: isDown(id),
    unseen: members.every(({ hidden }) => hidden),
    unaware: rows.every((row) => row.unaware),
    afar: !tokens[id],
    ...(bySides && { done, up }),
  };
  for (const [look, on] of Object.entries(looks)) control.classList.toggle(look, on);
  return control;
}

/** Between the round and the button that ends the fight, which both stay where they are. */
function keepTurnInSight() {
  const bar = byId("turns");
  const next = bar.querySelector("[aria-current=true]") ?? bar.querySelector(".up");
  const [round, end] = [bar.querySelector(".round"), bar.querySelector(".icon, .decided")];
  if (!(next && round)) return;
  const [box, left] = [next.getBoundingClientRect(), round.getBoundingClientRect().right];
  const right = end?.getBoundingClientRect().left ?? bar.getBoundingClientRect().right;
  // Most of the room goes to those who are still to come.
  bar.scrollLeft += box.left - left - Math.max(0, right - left - box.width) / 4;
}

function turnOrder() {
  if (state.revealing) return;
  const { turn, tokens } = state.view;
  const [bar, runsIt] = [byId("turns"), isGM() && !isWatching()];
  const chips = turn ? placesOf(turn).map((place) => chip(turn, place)) : [];
  bar.classList.toggle("crowded", chips.length > ROOMY);
  caption.hidden = true;
  if (!turn) return setContents(bar, runsIt && Object.keys(tokens).length > 0 ? starting() : []);
  const ending = turn.decided
    ? { className: "primary decided", title: "Only one side is left standing" }
    : { className: "icon", ariaLabel: "End the fight", title: "End the fight" };
  const end =
    runsIt && button(turn.decided ? "End the fight" : "✕", () => act({ type: "end_combat" }), ending);
  setContents(bar, [el("span", "round", turn.title), ...chips, end]);
  keepTurnInSight();
}

function watchStrip() {
  const bar = byId("turns");
  bar.after(caption);
  for (const type of ["pointerover", "pointerleave", "focusin", "focusout", "scroll"])
    bar.addEventListener(type, showCaption);
  // A mouse has no other way to scroll sideways.
  bar.addEventListener("wheel", ({ deltaX, deltaY }) => deltaX || bar.scrollBy(deltaY, 0), { passive: true });
  new ResizeObserver(keepTurnInSight).observe(bar);
}

function presence() {
  /** @param {boolean} on */
  const dot = (on) => el("span", on ? "dot on" : "dot");
  const up = state.link === "up";
  const summary = find("#presence summary", HTMLElement);
  const { seats, you } = state.view;
  /** @param {string} id */
  const watches = (id) => seats[id]?.role === "spectator";
  const seated = state.online.filter((id) => !watches(id)).length;
  const watched = you.role === "spectator" ? " · watching" : state.online.some(watches) ? " · watched" : "";
  summary.replaceChildren(dot(up), up ? `${seated} at the table${watched}` : "Offline");
  const rows = Object.entries(seats).flatMap(([id, seat]) => {
    const here = state.online.includes(id);
    if (watches(id) && !here) return [];
    const note = id === you.seat ? " (you)" : watches(id) ? " (watching)" : here ? "" : " (away)";
    return el("li", {}, dot(up && here), seat.name, quiet(note));
  });
  find("#presence ul", HTMLElement).replaceChildren(...rows);
}

export function showHeader() {
  whenNew(
    () => [state.view.table.name, state.view.scene.name],
    () => {
      byId("table-name").textContent = state.view.table.name;
      byId("scene-name").textContent = state.view.scene.name;
    },
  );
  whenNew(
    () => [state.view.turn, cast(), state.view.elsewhere, state.view.seats, state.revealing],
    turnOrder,
  );
  whenNew(() => [state.online, state.view.seats, state.link], presence);
  watchStrip();
  showLooking();
}

/** The GM's look at the table as a player: that player's screen, on which nothing can be done. */
function showLooking() {
  if (!LOOKING_AS) return;
  document.body.classList.add("looking");
  const own = new URLSearchParams({ seat: document.body.dataset.seat ?? "" });
  const back = el("a", { href: `${location.pathname}?${own}`, id: "looking" });
  byId("invite").replaceWith(back);
  whenNew(
    () => [state.view.seats],
    () => {
      back.textContent = `Viewing as ${state.view.seats[state.view.you.seat].name} · Back to the GM’s screen`;
    },
  );
}
