// One frame of the mat.
/** @import {Painted, Pen} from "./core/types.js" */
import { grown, meet } from "./core/boxes.js";
import { canvas, screenBox } from "./core/camera.js";
import { layers } from "./core/stacks.js";
import { changed, onChange, state, whenNew } from "./core/state.js";
import { drawAim, drawAreas } from "./draw/areas.js";
import { drawBands } from "./draw/bands.js";
import { drawEffects, positionOf, stillMoving } from "./draw/effects.js";
import { drawFixtures } from "./draw/fixtures.js";
import { drawLabels } from "./draw/labels.js";
import { drawMap, paintAhead } from "./draw/map/layer.js";
import { drawMarkers } from "./draw/markers.js";
import { cached, GOLD, setUp, stroke } from "./draw/pen.js";
import { drawRoute, drawRuler } from "./draw/routes.js";
import { drawMarks } from "./draw/token_marks.js";
import { drawPiece, drawToken } from "./draw/tokens.js";
import { floors, height, keyboard } from "./kits/index.js";
import { barInHand } from "./tools/bar.js";
import { drawPrompts } from "./tools/prompt.js";
import { drawTool, tool } from "./tools/toolbox.js";
import { ruleKit } from "./ui/kits.js";
import { offer } from "./ui/notices.js";

const screen = /** @type {Pen} */ (canvas.getContext("2d"));

const isUneven = cached((/** @type {Painted[]} */ chunk) =>
  chunk.some((it) => it.height_ft || it.obstacle_ft),
);

const hasHeights = () =>
  Object.values(state.view.terrain).some(isUneven) ||
  Object.values(state.view.walls).some(({ height_ft }) => height_ft);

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
  const { tokens } = state.view;
  const all = layers
    .map((id) => ({ id, token: tokens[id], at: positionOf(id, tokens[id]) }))
    .filter(({ token, at }) => meet(seen, grown([at, at], token.span)));
  const known = state.eyes && new Set(state.eyes.tokens);
  const placed = known ? all.filter(({ id }) => known.has(id)) : all;
  const unseen = known ? all.filter(({ id }) => !known.has(id)) : [];
  // Through a token's eyes, the GM can still find those that it does not see.
  screen.globalAlpha = 0.3;
  for (const { token, at } of unseen) drawPiece(screen, token, at);
  screen.globalAlpha = 1;
  for (const { id, token, at } of placed) drawToken(screen, id, token, at);
  drawMarks(screen, placed);
}

function frame() {
  if (!canvas.clientWidth || !canvas.clientHeight) return;
  const started = performance.now();
  prepare();
  drawMap(screen);
  floors.now?.draw(screen);
  height.now?.drawHeights();
  drawMarkers(screen);
  drawFixtures(screen);
  drawAreas(screen);
  if (state.selectedWall) stroke(screen, [state.view.walls[state.selectedWall].points], GOLD, 0.08);
  // Bands and reach come from the server, which knows how a reveal ends.
  if (!state.revealing) drawBands(screen, barInHand(), state.aimed);
  drawPrompts(screen);
  ruleKit.draw?.(screen);
  drawGestures();
  if (!state.revealing || state.tool !== "select") drawTool(screen);
  drawEffects(screen, "under");
  drawTokens();
  offer?.draw?.(screen);
  tool().drawOver?.(screen);
  drawEffects(screen, "over");
  keyboard.now?.drawCursor(screen);
  if (stillMoving()) changed();
  screen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  drawLabels(screen);
  paintAhead(started);
}

export function startDrawing() {
  whenNew(
    () => [state.view.terrain, state.view.walls],
    () => !height.now && hasHeights() && height.load(),
  );
  onChange(frame);
  new ResizeObserver(changed).observe(canvas);
}
