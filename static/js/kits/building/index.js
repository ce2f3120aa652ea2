// The GM's tools.

import { all } from "../../core/dom.js";
import { state, whenNew } from "../../core/state.js";
import { shutPanels } from "../../hud/panels.js";
import { addTools } from "../../tools/toolbox.js";
import { prepareProps, props } from "../props/tool.js";
import { arrange, prepareArrange } from "./arrange.js";
import { arrival } from "./arrival.js";
import { draw, prepareDraw } from "./draw.js";
import { erase } from "./erase.js";
import { fog, prepareFog } from "./fog.js";
import { hazard, prepareHazard } from "./hazard.js";
import { map, prepareMap } from "./map.js";
import { path, preparePath } from "./path.js";
import { place, preparePlace } from "./place.js";
import { prepareRoom, room } from "./room.js";
import { prepareTerrain, terrain } from "./terrain.js";
import { prepareToken, token } from "./token.js";
import { door, wall } from "./wall.js";

export { propActions } from "../props/actions.js";
export { propAt } from "./finding.js";
export { showPin } from "./reading.js";
export { wallActions } from "./wall_actions.js";

export function prepare() {
  prepareTerrain();
  prepareToken();
  prepareRoom();
  preparePath();
  prepareDraw();
  preparePlace();
  prepareHazard();
  prepareArrange();
  prepareMap();
  prepareFog();
  prepareProps();
  // On a phone the open panel would leave no mat to build on. The tool may be in hand already.
  const buttons = all("[data-tool][data-shown=build]");
  for (const each of buttons) each.addEventListener("click", shutPanels);
  whenNew(
    () => [state.tool],
    () => buttons.some(({ dataset }) => dataset.tool === state.tool) && shutPanels(),
  );
  addTools({
    props,
    wall,
    door,
    terrain,
    token,
    room,
    path,
    draw,
    place,
    hazard,
    arrange,
    arrival,
    map,
    fog,
    erase,
  });
}
