/** @import {Tool} from "../types.js" */
import { picker, picking } from "../cards/planner_mat.js";
import { changed, isGM, isSpectator, state } from "../state.js";
import { area, prepareArea } from "./area.js";
import { arrange, prepareArrange } from "./arrange.js";
import { prepareDragging } from "./drag.js";
import { draw, prepareDraw } from "./draw.js";
import { fog, prepareFog } from "./fog.js";
import { hazard, prepareHazard } from "./hazard.js";
import { map, prepareMap } from "./map.js";
import { measure, pinger } from "./measure.js";
import { place, preparePlace } from "./place.js";
import { prepareRoom, room } from "./room.js";
import { onlooker, selector } from "./select.js";
import { prepareTargeting, target } from "./target.js";
import { eraser, prepareTerrain, terrain } from "./terrain.js";
import { prepareToken, token } from "./token.js";
import { door, wall } from "./wall.js";

/** @returns {Tool} */
export function tool() {
  if (isSpectator()) return onlooker;
  if (picking()) return picker;
  /** @type {Record<string, Tool>} */
  const tools = {
    select: selector,
    measure,
    ping: pinger,
    area,
    target,
    wall,
    door,
    terrain,
    token,
    room,
    draw,
    place,
    hazard,
    arrange,
    map,
    fog,
    erase: eraser,
  };
  return tools[state.tool];
}

/** @param {string} name */
export function useTool(name, showOptions = true) {
  tool().cancel?.();
  state.tool = name;
  state.showOptions = showOptions;
  state.selectedWall = null;
  changed();
}

export function prepareTools() {
  prepareDragging();
  prepareArea();
  prepareTargeting();
  if (!isGM()) return;
  prepareTerrain();
  prepareToken();
  prepareRoom();
  prepareDraw();
  preparePlace();
  prepareHazard();
  prepareArrange();
  prepareMap();
  prepareFog();
}
