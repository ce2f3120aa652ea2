// The menus that any seat has for a door, an area, a fixture and the ground.
/** @import {Spot} from "../../core/types.js" */
/** @import {Item, Menu} from "./popup.js" */
import { button, el } from "../../core/dom.js";
import { onMap, same } from "../../core/grid.js";
import { ask } from "../../core/link.js";
import { actor, isGM, state } from "../../core/state.js";
import { areaAt } from "../../draw/areas.js";
import { costOf } from "../../draw/routes.js";
import { pinger } from "../../tools/measure.js";
import { isDoor, wallAt } from "../../tools/picking.js";
import { toggleDoor } from "../../tools/select.js";
import { openTool, useTool } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";
import { ruleKit } from "../../ui/kits.js";
import { floors } from "../index.js";

/** @param {Spot} spot @returns {Menu[]} */
export function doorMenus(spot) {
  const id = wallAt(spot)?.id;
  if (!id || !isDoor(state.view.walls[id])) return [];
  return [
    { title: "Door", items: [button(state.view.walls[id].open ? "Close" : "Open", () => toggleDoor(id))] },
  ];
}

/** Those that this seat may change, by their cells or their label. @param {Spot} spot @returns {Menu[]} */
export function areaMenus(spot) {
  return Object.entries(state.view.areas)
    .filter(([id, { cells }]) => id === areaAt(spot) || cells.some((cell) => same(cell, spot.cell)))
    .filter(([, area]) => area.effect || !("harms" in area))
    .map(([area, { name, effect, hidden }]) => {
      const change = () => {
        useTool("area");
        openTool("area", { area });
      };
      const conceal = () => act({ type: "edit_area", area, hidden: !hidden });
      const items = [
        effect && button("Change…", change),
        effect && isGM() && button(hidden ? "Reveal" : "Hide", conceal),
        button("End it", () => act({ type: "remove_area", area }), "danger"),
      ];
      return { title: name, items };
    });
}

/** For the token in hand, if it stands there. @param {Spot} spot @returns {Item[]} */
export function passageItems({ cell }) {
  const [id, token] = actor() ?? [];
  return (id && token?.cells.some((each) => same(each, cell)) && floors.now?.passageButtons(id)) || [];
}

/** With what it would cost, and who would get a swing. @param {Spot} spot */
export async function moveHere({ cell: to }) {
  const [id, token] = actor() ?? [];
  if (!id || !token || !onMap(to) || state.group.length || ruleKit.steering?.()) return null;
  const { result: route } = await ask({ type: "route", token: id, to });
  if (!route || route.cells.length < 2) return null;
  const control = button(`Move ${token.name} here`, () => act({ type: "move", token: id, to }));
  const budget = state.view.turn?.up.includes(id) ? token.move_points_left : null;
  control.append(el("small", {}, costOf(token, route, budget)));
  return control;
}

/** What can be done anywhere. @param {Spot} spot */
export const pointing = (spot) => [
  button("Ping", () => pinger.tap?.(spot)),
  button("Measure from here", () => openTool("measure", spot.cell)),
];
