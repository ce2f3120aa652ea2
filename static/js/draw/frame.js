// One frame of the mat. The map is drawn once into a layer, and only copied while the camera moves.
/** @import {Pen} from "../types.js" */
import { canvas, toMat, toScreen } from "../camera.js";
import { changed, onChange, state } from "../state.js";
import { tool } from "../tools/index.js";
import { drawAim, drawArea } from "./areas.js";
import { drawBands } from "./bands.js";
import { drawDressing } from "./dressing.js";
import { drawEffects, positionOf, stillMoving } from "./effects.js";
import { drawEntrance } from "./entrance.js";
import { drawFixtures } from "./fixtures.js";
import { drawFog } from "./fog.js";
import { drawGround } from "./ground.js";
import { drawLabels } from "./labels.js";
import { GOLD, stroke } from "./pen.js";
import { drawPrompts } from "./prompts.js";
import { drawRoute, drawRuler } from "./routes.js";
import { drawTag, drawToken } from "./tokens.js";
import { drawWalls } from "./walls.js";

// Pixels of map kept beyond each edge, and how long the camera rests before a sharp redraw.
const MARGIN = 200;
const SETTLE_MS = 90;

const screen = /** @type {Pen} */ (canvas.getContext("2d"));
const layer = /** @type {Pen} */ (document.createElement("canvas").getContext("2d"));
/** What the layer holds. @type {{camera: typeof state.camera, sources: unknown[]} | null} */
let held = null;
let settling = 0;

/** Size and clear a canvas, and set it to cell units. @param {Pen} pen @param {number} margin */
function prepare(pen, margin) {
  const { x, y, scale } = state.camera;
  const ratio = devicePixelRatio;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.round((side + 2 * margin) * ratio),
  );
  if (pen.canvas.width !== width || pen.canvas.height !== height)
    Object.assign(pen.canvas, { width, height });
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  pen.setTransform(
    scale * ratio,
    0,
    0,
    scale * ratio,
    (margin - x * scale) * ratio,
    (margin - y * scale) * ratio,
  );
  Object.assign(pen, {
    lineCap: "round",
    lineJoin: "round",
    textAlign: "center",
    textBaseline: "middle",
    imageSmoothingQuality: "high",
  });
}

function drawMap() {
  const { camera, view } = state;
  const sources = [
    view.scene,
    view.terrain,
    view.walls,
    view.explored,
    view.sight,
    view.scene.dark && view.lights,
    state.tiles,
    canvas.width,
    canvas.height,
  ];
  if (!held?.sources.every((source, index) => source === sources[index])) {
    prepare(layer, MARGIN);
    drawGround(
      layer,
      toMat([-MARGIN, -MARGIN]),
      toMat([canvas.clientWidth + MARGIN, canvas.clientHeight + MARGIN]),
    );
    drawWalls(layer, Object.values(view.walls));
    drawFog(layer);
    held = { camera: { ...camera }, sources };
  }
  const { x, y, scale } = held.camera;
  clearTimeout(settling);
  if (x !== camera.x || y !== camera.y || scale !== camera.scale) {
    settling = setTimeout(() => {
      held = null;
      changed();
    }, SETTLE_MS);
  }
  const pixel = 1 / (scale * devicePixelRatio);
  screen.drawImage(
    layer.canvas,
    x - MARGIN / scale,
    y - MARGIN / scale,
    layer.canvas.width * pixel,
    layer.canvas.height * pixel,
  );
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
  const placed = Object.entries(state.view.tokens)
    .map(([id, token]) => ({ id, token, at: positionOf(id, token) }))
    .filter(({ token, at }) => {
      const [[x, y], reach] = [toScreen(at), token.span * state.camera.scale + 60];
      return x > -reach && y > -reach && x < canvas.clientWidth + reach && y < canvas.clientHeight + reach;
    });
  for (const { id, token, at } of placed) drawToken(screen, id, token, at);
  const names = new Map();
  for (const { token, at } of placed) drawTag(screen, token, at, names);
}

function frame() {
  if (!canvas.clientWidth || !canvas.clientHeight) return;
  prepare(screen, 0);
  drawMap();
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
  if (stillMoving()) changed();
  screen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  drawLabels(screen);
}

export function startDrawing() {
  onChange(frame);
  new ResizeObserver(changed).observe(canvas);
}
