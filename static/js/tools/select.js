/** @import {Tool} from "../types.js" */
import { act } from "../act.js";
import { canvas } from "../camera.js";
import { distance, middle } from "../grid.js";
import { showTab } from "../hud/panels.js";
import { tapPlace } from "../hud/prompts.js";
import { isGM, select, state } from "../state.js";
import * as dragging from "./drag.js";
import { tokenAt, wallAt } from "./picking.js";

let lastPress = { token: "", time: 0 };

/** @param {string | undefined} id */
const isDoor = (id) => id !== undefined && state.view.walls[id].kind.endsWith("door");

/** @type {Tool} */
export const selector = {
  hint: () => dragging.hint(),
  down(spot) {
    const id = tokenAt(spot);
    if (!id) return false;
    if (lastPress.token === id && performance.now() - lastPress.time < 350) showTab("sheet");
    lastPress = { token: id, time: performance.now() };
    select(id);
    if (state.view.tokens[id].yours) dragging.lift(id, spot);
    return state.view.tokens[id].yours;
  },
  move(spot, pressed) {
    if (pressed) return dragging.carry(spot);
    const id = tokenAt(spot);
    canvas.style.cursor =
      id && state.view.tokens[id].yours ? "grab" : id || isDoor(wallAt(spot)?.id) ? "pointer" : "";
  },
  up: (spot) => dragging.drop(spot),
  tap(spot) {
    if (tokenAt(spot)) return;
    if (tapPlace(({ at }, { token }) => distance(middle(state.view.tokens[token], at), spot.point) < 0.5))
      return;
    const id = wallAt(spot)?.id;
    if (id && isDoor(id) && !(isGM() && spot.free))
      act({ type: "set_door", wall: id, open: !state.view.walls[id].open });
    else select(null);
    if (id && isGM() && (!isDoor(id) || spot.free)) state.selectedWall = id;
  },
  waypoint: () => dragging.addWaypoint(),
  cancel: () => dragging.cancel(),
  draw: (pen) => dragging.draw(pen),
};
