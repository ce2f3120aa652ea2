// Setting a scene's fog, and revealing or covering by room, brush or rectangle.
/** @import {Point, Spot} from "../../core/types.js" */

import { all, byId, el, find, optionOf, options, optionsForm } from "../../core/dom.js";
import { ARROWS, boxOf, distance, round } from "../../core/grid.js";
import { seatQuery } from "../../core/server.js";
import { changed, players, state, whenNew } from "../../core/state.js";
import { disc, GOLD, polygon, stroke } from "../../draw/pen.js";
import { Click } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";
import { dragTool } from "./dragging.js";

const RADIUS = 1.2;
const MAX_PATH = 2000;

function showSettings() {
  const { scene, table } = state.view;
  optionOf("fog", "fog", scene.fog).checked = true;
  optionOf("fog", "lighting", scene.lighting).checked = true;
  byId("dark-hides").hidden = !scene.dark;
  byId("dark-hides").textContent =
    scene.fog === "sight"
      ? "Tokens need light or darkvision to see."
      : "It looks like night, but hides nothing without fog by sight.";
  optionOf("fog", "own_sight").checked = table.own_sight;
  for (const row of all("[data-fog]")) row.hidden = !row.dataset.fog?.includes(scene.fog);
  byId("view-as").hidden = !players().length;
  byId("view-as").replaceChildren(
    "View as",
    ...players().map(([id, { name }]) => el("a", { href: seatQuery({ as: id }), target: "_blank" }, name)),
  );
}

export function prepareFog() {
  const form = optionsForm("fog");
  form.onchange = async ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    if (["fog", "lighting"].includes(target.name))
      await act({ type: "configure", [target.name]: target.value });
    else if (target.type === "checkbox") await act({ type: "configure", [target.name]: target.checked });
    showSettings();
    changed();
  };
  // An arrow key would choose as it goes, and one of the choices shows the players everything.
  form.onkeydown = (event) => {
    const { name } = /** @type {HTMLInputElement} */ (event.target);
    const choices = name === "fog" || name === "lighting" ? all(`[name=${name}]`, form) : [];
    const [from, step] = [choices.indexOf(/** @type {HTMLElement} */ (event.target)), ARROWS[event.key]];
    if (from < 0 || !step) return;
    event.preventDefault();
    choices.at((from + step[0] + step[1]) % choices.length)?.focus();
  };
  for (const type of ["reveal", "conceal"])
    find(`button[name=${type}]`, HTMLElement, form).onclick = () => act({ type, everything: true });
  whenNew(() => [state.view.scene, state.view.table, state.view.seats], showSettings);
}

/** A rectangle keeps to the lines of a square grid. @param {Spot} spot @returns {Point} */
function pointOf({ point: [x, y], free }) {
  const snap = options("fog").by === "box" && state.view.scene.grid === "square" && !free;
  return snap ? [Math.round(x), Math.round(y)] : [round(x), round(y)];
}

const idle = () => state.view.scene.fog === "off";

export const fog = dragTool({
  hint() {
    const { type, by } = options("fog");
    const verb = type === "reveal" ? "reveal" : "cover";
    if (idle()) return "Choose a fog for this scene";
    return by === "room" ? `${Click} a room to ${verb} it, as far as its walls and doors` : `Drag to ${verb}`;
  },
  begin: (spot) => (idle() || options("fog").by === "room" ? null : [pointOf(spot)]),
  extend(path, _, spot) {
    const point = pointOf(spot);
    if (path.length < MAX_PATH && distance(path[path.length - 1], point) > 0.3) path.push(point);
  },
  tap(spot) {
    if (!idle()) act({ type: options("fog").type, room: pointOf(spot) });
  },
  finish(path, spot) {
    const { type, by } = options("fog");
    act(by === "brush" ? { type, path, radius: RADIUS } : { type, polygon: boxOf(path[0], pointOf(spot)) });
  },
  draw(pen, spot, path) {
    const { type, by } = options("fog");
    const wash = type === "reveal" ? "#fff7d666" : "#10131c88";
    if (!spot || idle()) return;
    const pointer = pointOf(spot);
    if (by === "box" && path) polygon(pen, boxOf(path[0], pointer), wash, GOLD);
    if (by !== "brush") return;
    if (path) stroke(pen, [[...path, pointer]], wash, 2 * RADIUS);
    disc(pen, pointer, RADIUS, null, GOLD);
  },
});
