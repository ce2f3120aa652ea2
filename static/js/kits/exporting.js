// Saving the scene as a picture, or as a Universal VTT file with that picture in it.
/** @import {Box} from "../core/boxes.js" */
/** @import {Note, Pen, Request, View} from "../core/types.js" */
import { el, find } from "../core/dom.js";
import { bounds, boxOf } from "../core/grid.js";
import { ask } from "../core/link.js";
import { changed, state } from "../core/state.js";
import { lettering, widthOf } from "../draw/labels.js";
import { wholeBackdrop } from "../draw/map/backdrop.js";
import { takeDirty } from "../draw/map/dirty.js";
import { redrawMap } from "../draw/map/layer.js";
import { paintMap } from "../draw/map/paint.js";
import { drawMark, drawTrap } from "../draw/markers.js";
import { fillPath, line, newPen, pathOf, ringsPath, setUp, stroke } from "../draw/pen.js";
import { whenPictured } from "../draw/props/index.js";

// Safari draws on no larger canvas.
const [MOST_PIXELS, LONGEST] = [2 ** 24, 8192];
const SQUARE = 512;
// Explored ground ends in the middle of a wall.
const WALL_WIDTH = 0.3;
const SUFFIXES = /** @type {Record<string, string>} */ ({
  gm: "GM",
  explored: "explored",
  players: "players",
});

const dialog = find("#exporting", HTMLDialogElement);
const form = find("form.stack", HTMLFormElement, dialog);
const status = find("[role=status]", HTMLElement, dialog);
const chosen = find("[name=density]", HTMLSelectElement, dialog);

function densityNow() {
  const [across, down] = bounds()[1];
  const most = Math.min(Math.sqrt(MOST_PIXELS / (across * down)), LONGEST / Math.max(across, down));
  return Math.min(Number(chosen.value), Math.floor(most));
}

/** @param {number} density */
const pixelsAt = (density) => bounds()[1].map((side) => Math.round(side * density));

function showSize() {
  const density = densityNow();
  const fewer = density < Number(chosen.value) ? `: a map this large gets ${density} to a cell` : "";
  status.textContent = `${pixelsAt(density).join(" × ")} pixels${fewer}`;
}

/** @param {Request} query */
async function answerTo(query) {
  const { result, error } = await ask(query);
  if (error) throw new Error(error.message);
  return result;
}

/** Everything that draws reads the one state, so for a moment that is the printout's. @param {Partial<View>} printout @param {number} density @param {() => void} draw */
function drawAs(printout, density, draw) {
  const { view, camera, eyes } = state;
  const seen = { sight: {}, light: {}, explored: {} };
  const scene = { ...view.scene, ...printout.scene, fog: printout.explored ? "manual" : "off" };
  const you = { ...view.you, role: printout.explored ? "player" : "gm" };
  Object.assign(state, {
    view: { ...view, ...seen, ...printout, scene, you },
    camera: { ...camera, scale: density },
    eyes: null,
  });
  try {
    takeDirty(true, true);
    draw();
  } finally {
    Object.assign(state, { view, camera, eyes });
    takeDirty(true, true);
    redrawMap();
    changed();
  }
}

/** In squares, as on the screen, so that no layer is ever as large as the picture. @param {Pen} pen @param {number} density @param {boolean} grid */
function paintSquares(pen, density, grid) {
  const square = newPen(SQUARE);
  for (let top = 0; top < pen.canvas.height; top += SQUARE)
    for (let left = 0; left < pen.canvas.width; left += SQUARE) {
      square.resetTransform();
      square.clearRect(0, 0, SQUARE, SQUARE);
      setUp(square, density, [left, top]);
      const box = [-4, SQUARE + 4].map((far) => [(left + far) / density, (top + far) / density]);
      paintMap(square, /** @type {Box} */ (box), { grid });
      pen.drawImage(square.canvas, left, top);
    }
}

/** @param {Pen} pen @param {number} density @param {View} view */
function blackOutUnexplored(pen, density, { explored, walls }) {
  const mask = newPen(pen.canvas.width, pen.canvas.height);
  setUp(mask, density, [0, 0]);
  const ground = ringsPath(Object.values(explored).flat());
  fillPath(mask, ground, "#000");
  stroke(mask, pathOf(Object.values(walls).map(({ points }) => points)), "#000", WALL_WIDTH);
  pen.save();
  pen.resetTransform();
  pen.globalCompositeOperation = "destination-in";
  pen.drawImage(mask.canvas, 0, 0);
  pen.restore();
  mask.canvas.width = 0;
}

/** As large as a token, since a print cannot be zoomed as the screen can. @param {Pen} pen @param {Note} note */
function drawPin(pen, { at: [x, y], label }) {
  const half = Math.max(0.001, widthOf(label, 0.55) / 2 - 0.25);
  const body = [line(x - half, y, x + half, y)];
  stroke(pen, body, "#fff", 0.9);
  stroke(pen, body, "#6b3fa0", 0.8);
  if (label) return lettering(pen, [x, y + 0.03], label, 0.55, "#fff", "#0000");
  const writing = [-0.16, 0, 0.16].map((down) => line(x - 0.18, y + down, x + 0.18, y + down));
  stroke(pen, writing, "#fff", 0.06);
}

/** @param {string} version @param {number} density */
async function pictureOf(version, density) {
  const { id } = state.view.scene;
  const printout = await answerTo({ type: "printout", scene: id, version });
  if (printout.explored && !Object.keys(printout.explored).length)
    throw new Error("The players have explored none of this scene yet.");
  await whenPictured(Object.values(printout.props));
  await wholeBackdrop(density);
  if (state.view.scene.id !== id) throw new Error("The scene changed. Try again.");
  const [across, down] = pixelsAt(density);
  const pen = newPen(across, down);
  drawAs(printout, density, () => {
    const { marks, traps, notes } = state.view;
    paintSquares(pen, density, new FormData(form).has("grid"));
    setUp(pen, density, [0, 0]);
    for (const mark of Object.values(marks)) drawMark(pen, mark);
    for (const trap of Object.values(traps)) drawTrap(pen, trap);
    for (const note of Object.values(notes)) drawPin(pen, note);
    if (printout.explored) blackOutUnexplored(pen, density, state.view);
    pen.globalCompositeOperation = "destination-over";
    fillPath(pen, ringsPath([boxOf(...bounds())]), "#000");
  });
  return { canvas: pen.canvas, name: printout.scene.name };
}

/** @param {Blob | null} file @param {string} name */
function save(file, name) {
  if (!file) throw new Error("This browser cannot make so large a picture. Choose fewer pixels.");
  const href = URL.createObjectURL(file);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} version */
async function savePicture(version) {
  const { canvas, name } = await pictureOf(version, densityNow());
  save(await new Promise((made) => canvas.toBlob(made)), `${name} (${SUFFIXES[version]}).png`);
}

async function saveUniversal() {
  const [density, { id, name }] = [densityNow(), state.view.scene];
  const file = await answerTo({ type: "uvtt", scene: id });
  // Other programs show the picture to players as it is.
  const { canvas } = await pictureOf("players", density);
  const image = canvas.toDataURL("image/jpeg", 0.92).split(",")[1];
  const whole = { ...file, resolution: { ...file.resolution, pixels_per_grid: density }, image };
  save(new Blob([JSON.stringify(whole)], { type: "application/octet-stream" }), `${name}.dd2vtt`);
}

/** @param {SubmitEvent} event */
async function submit(event) {
  event.preventDefault();
  if (form.ariaBusy) return;
  const { value } = /** @type {HTMLButtonElement} */ (event.submitter);
  form.ariaBusy = "true";
  status.textContent = "Drawing…";
  try {
    await (value === "uvtt" ? saveUniversal() : savePicture(value));
    status.textContent = "Saved to your downloads.";
  } catch (error) {
    status.textContent = /** @type {Error} */ (error).message;
  }
  form.ariaBusy = null;
}

export function prepare() {
  form.addEventListener("submit", submit);
  chosen.addEventListener("change", showSize);
}

export function offerExport() {
  find("[value=explored]", HTMLElement, form).hidden = state.view.scene.fog === "off";
  showSize();
  if (!dialog.open) dialog.showModal();
}
