// The top bar: the table's name, the turn order, and who is here.
/** @import {Afar, Turn} from "../core/types.js" */

import { bringIntoView } from "../core/camera.js";
import { button, byId, el, find, quiet } from "../core/dom.js";
import { middle } from "../core/grid.js";
import { iconUrl, LOOKING_AS, portraitUrl } from "../core/server.js";
import { anywhere, cast, changed, isGM, isWatching, kindOf, select, state, whenNew } from "../core/state.js";
import { act } from "../ui/act.js";
import { setContents } from "../ui/contents.js";
import { fieldsOf, inputRow } from "../ui/inputs.js";

/** @param {Afar} token */
export function piece(token) {
  const { picture, icon, name } = token;
  const plain = () => (icon ? el("img", { src: iconUrl(icon), alt: "" }) : [...name][0]);
  const face = picture ? el("img", { src: portraitUrl(picture), alt: "", className: "portrait" }) : plain();
  const ring = el("span", { className: "piece", ariaHidden: "true" }, face);
  ring.dataset.side = token.thing ? "thing" : token.side;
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

/** Those that share an initiative have one place. @param {Turn} turn */
function placesOf({ order }) {
  /** @type {Turn["order"][]} */
  const places = [];
  for (const row of order) {
    const last = places.at(-1);
    if (row.group && last?.[0].group === row.group && last[0].token !== row.token) last.push(row);
    else places.push([row]);
  }
  return places;
}

/** @param {Turn} turn @param {Turn["order"]} rows */
function chip(turn, rows) {
  const { tokens } = state.view;
  const ids = rows.map(({ token }) => token);
  const members = ids.map(anywhere);
  /** @param {string} each */
  const isDown = (each) => tokens[each]?.health === "down" || anywhere(each).down;
  const able = ids.filter((each) => !isDown(each));
  const id = able.find((each) => tokens[each]) ?? able[0] ?? ids[0];
  const [token, done, unaware] = [
    anywhere(id),
    rows.every((row) => row.done),
    rows.every((row) => row.unaware),
  ];
  const own = token.yours && !isWatching() ? ids.filter((each) => tokens[each]?.yours) : [];
  const ariaCurrent = `${rows.some(({ slot }) => slot === turn.slot)}`;
  const control = button(groupName(members), () => goTo(id, own), { ariaCurrent });
  control.prepend(piece(token));
  const unseen = members.every(({ hidden }) => hidden);
  const looks = { chip: true, down: isDown(id), unseen, unaware, afar: !tokens[id] };
  // A title that says more than the round is a side's go, in which a chip's place says nothing.
  const bySides = !state.view.table.has_initiative;
  const up = turn.up.includes(id);
  const aside = turn.up.length > 0 && anywhere(turn.up[0]).side !== token.side;
  if (bySides) control.title = `${token.name}${done ? " has gone" : up ? " may go" : ""}`;
  if (looks.afar) {
    const floor = state.view.floors.find((each) => each.id === token.scene)?.name ?? "another floor";
    control.title = `${control.title || token.name} · on ${floor}`;
  }
  for (const [name, on] of Object.entries({ ...looks, ...(bySides && { done, up, aside }) }))
    control.classList.toggle(name, Boolean(on));
  return control;
}

function turnOrder() {
  if (state.revealing) return;
  const { turn, tokens } = state.view;
  const [bar, runsIt] = [byId("turns"), isGM() && !isWatching()];
  if (!turn) return setContents(bar, runsIt && Object.keys(tokens).length > 0 ? starting() : []);
  const chips = placesOf(turn).map((place) => chip(turn, place));
  const ending = turn.decided
    ? { className: "primary decided", title: "Only one side is left standing" }
    : { className: "icon", ariaLabel: "End the fight", title: "End the fight" };
  const end =
    runsIt && button(turn.decided ? "End the fight" : "✕", () => act({ type: "end_combat" }), ending);
  setContents(bar, [el("span", "round", turn.title), ...chips, end]);
  const next = bar.querySelector("[aria-current=true], .up");
  next?.scrollIntoView({ block: "nearest", inline: next.matches(".up") ? "nearest" : "center" });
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
  whenNew(() => [state.view.turn, cast(), state.view.elsewhere, state.revealing], turnOrder);
  whenNew(() => [state.online, state.view.seats, state.link], presence);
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
