// The top bar: the table's name, the turn order, and who is here.
/** @import {Token} from "../types.js" */
import { act } from "../act.js";
import { bringIntoView } from "../camera.js";
import { button, byId, el, find, iconUrl, portraitUrl, quiet } from "../dom.js";
import { middle } from "../grid.js";
import { isGM, select, state, whenNew } from "../state.js";
import { refill } from "./refill.js";

/** @param {Token} token */
function piece(token) {
  const { picture, icon, name } = token;
  const plain = () => (icon ? el("img", { src: iconUrl(icon), alt: "" }) : [...name][0]);
  const face = picture ? el("img", { src: portraitUrl(picture), alt: "", className: "portrait" }) : plain();
  const ring = el("span", { className: "piece", ariaHidden: "true" }, face);
  ring.dataset.side = token.side;
  return ring;
}

/** @param {string} id */
export function goTo(id) {
  select(id);
  bringIntoView(middle(state.view.tokens[id]));
}

function turnOrder() {
  const { turn, tokens } = state.view;
  const bar = byId("turns");
  if (!turn) {
    const ready = isGM() && Object.keys(tokens).length > 0;
    refill(bar, [ready && button("Start the fight", () => act({ type: "start_combat", in_sight: true }))]);
    return;
  }
  const chips = turn.order.map(({ slot, token: id, unaware }) => {
    const token = tokens[id];
    const className = `chip${token.health === "down" ? " down" : ""}${token.hidden ? " unseen" : ""}${unaware ? " unaware" : ""}`;
    const chip = button(token.name, () => goTo(id), { className, ariaCurrent: `${slot === turn.slot}` });
    chip.prepend(piece(token));
    return chip;
  });
  const ending = { className: "icon", ariaLabel: "End the fight", title: "End the fight" };
  const end = isGM() && button("✕", () => act({ type: "end_combat" }), ending);
  refill(bar, [el("span", { className: "round" }, `Round ${turn.round}`), ...chips, end]);
  bar.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest", inline: "center" });
}

function presence() {
  /** @param {boolean} on */
  const dot = (on) => el("span", { className: on ? "dot on" : "dot" });
  const up = state.link === "up";
  const summary = find("#presence summary", HTMLElement);
  summary.replaceChildren(dot(up), up ? `${state.online.length} at the table` : "Offline");
  const rows = Object.entries(state.view.seats).map(([id, seat]) => {
    const here = state.online.includes(id);
    const note = id === state.view.you.seat ? " (you)" : here ? "" : " (away)";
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
  whenNew(() => [state.view.turn, state.view.tokens], turnOrder);
  whenNew(() => [state.online, state.view.seats, state.link], presence);
}
