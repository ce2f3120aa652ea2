// The GM's tools.

import { addTools } from "../../tools/toolbox.js";
import { arrange, prepareArrange } from "./arrange.js";
import { arrival } from "./arrival.js";
import { draw, prepareDraw } from "./draw.js";
import { fog, prepareFog } from "./fog.js";
import { hazard, prepareHazard } from "./hazard.js";
import { map, prepareMap } from "./map.js";
import { place, preparePlace } from "./place.js";
import { prepareRoom, room } from "./room.js";
import { erase, prepareTerrain, terrain } from "./terrain.js";
import { prepareToken, token } from "./token.js";
import { door, wall } from "./wall.js";

export { wallActions } from "./wall_actions.js";

export function prepare() {
  prepareTerrain();
  prepareToken();
  prepareRoom();
  prepareDraw();
  preparePlace();
  prepareHazard();
  prepareArrange();
  prepareMap();
  prepareFog();
  addTools({ wall, door, terrain, token, room, draw, place, hazard, arrange, arrival, map, fog, erase });
}
