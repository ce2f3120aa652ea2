// One frame of the mat.
/** @import {Pen} from "../types.js" */
import { grown, meet } from "../boxes.js";
import { canvas, screenBox } from "../camera.js";
import { keyboard } from "../kits.js";
import { changed, onChange, state } from "../state.js";
import { tool } from "../tools/index.js";
import { drawAim, drawArea } from "./areas.js";
import { drawBands } from "./bands.js";
import { drawDressing } from "./dressing.js";
import { drawEffects, positionOf, stillMoving } from "./effects.js";
import { drawEntrance } from "./entrance.js";
import { drawFixtures } from "./fixtures.js";
import { drawLabels } from "./labels.js";
import { drawMap } from "./layer.js";
import { GOLD, setUp, stroke } from "./pen.js";
import { drawPrompts } from "./prompts.js";
import { drawRoute, drawRuler } from "./routes.js";
import { drawHealth, drawTag, drawToken } from "./tokens.js";

const screen = /** @type {Pen} */ (canvas.getContext("2d"));

/** Size and clear the canvas, and set it to cell units. */
function prepare() {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.round(side * devicePixelRatio),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  screen.resetTransform();
  screen.clearRect(0, 0, width, height);
  const { x, y, scale } = state.camera;
  const density = scale * devicePixelRatio;
  // On a whole pixel, as the map is.
  setUp(screen, density, [Math.round(x * density), Math.round(y * density)]);
}

function drawGestures() {
  for (const [seat, gesture] of state.gestures) {
    const by = state.view.seats[seat]?.name;
    if (gesture.kind === "aim") drawAim(screen, gesture, by);
    else if (gesture.kind === "ruler") drawRuler(screen, gesture, by);
    else if (state.view.tokens[gesture.token])
      drawRoute(screen, state.view.tokens[gesture.token], gesture, { by });
  }
}

function drawTokens() {
  const seen = grown(screenBox(), 60 / state.camera.scale);
  const placed = Object.entries(state.view.tokens)
    .filter(([, token]) => !token.away)
    .map(([id, token]) => ({ id, token, at: positionOf(id, token) }))
    .filter(({ token, at }) => meet(seen, grown([at, at], token.span)));
  for (const { id, token, at } of placed) drawToken(screen, id, token, at);
  drawHealth(screen, placed);
  const names = new Map();
  for (const { token, at } of placed) drawTag(screen, token, at, names);
}

function frame() {
  if (!canvas.clientWidth || !canvas.clientHeight) return;
  prepare();
  drawMap(screen);
  drawDressing(screen);
  drawEntrance(screen);
  drawFixtures(screen);
  for (const area of Object.values(state.view.areas)) drawArea(screen, area);
  if (state.selectedWall) stroke(screen, [state.view.walls[state.selectedWall].points], GOLD, 0.08);
  // Bands and reach come from the server, which knows how the cards will end.
  if (!state.revealing) drawBands(screen);
  drawPrompts(screen);
  drawGestures();
  if (!state.revealing || state.tool !== "select") tool().draw?.(screen);
  drawEffects(screen, "under");
  drawTokens();
  drawEffects(screen, "over");
  keyboard.now?.drawCursor(screen);
  if (stillMoving()) changed();
  screen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  drawLabels(screen);
}

export function startDrawing() {
  onChange(frame);
  new ResizeObserver(changed).observe(canvas);
}
