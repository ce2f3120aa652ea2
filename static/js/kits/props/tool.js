// Placing, scattering and changing props. Each stroke is one command.
/** @import {Cell, Pen, Point, Prop, Spot, Tool} from "../../core/types.js" */
/** @import {Handle} from "./handles.js" */
import { holds } from "../../core/boxes.js";
import { canvas, isOnMat, screenCentre, toMat } from "../../core/camera.js";
import { byId, find, optionOf, options, optionsForm } from "../../core/dom.js";
import { ARROWS, bounds, cellAt, centre, clamped, distance, onMap } from "../../core/grid.js";
import { latestOnly } from "../../core/link.js";
import { changed, state, whenNew } from "../../core/state.js";
import { disc, fillCells, GOLD, INK, pathOf, stroke, strokeOutline } from "../../draw/pen.js";
import { drawProps, isUnderfoot } from "../../draw/props/index.js";
import { PICTURES, takeFile, uploadProp } from "../../hud/uploads.js";
import { Click, click, forKeys, sendStroke, useTool } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";
import { allReadable, isReadable } from "../../ui/numbers.js";
import { HALO } from "../building/dragging.js";
import { propAt } from "../building/finding.js";
import { duplicate, remove } from "./actions.js";
import { changeIn, rulesOf, showFields } from "./fields.js";
import { bodyOf, drawHandles, handleAt, isOn, pulled } from "./handles.js";
import { changeInHand, clearSearch, inHand, labelOf, preparePalette, unsuited } from "./palette.js";
import { cornersOf, draggedOut, scaled, snapped, TURN_STEP, tidied, wrapped } from "./shape.js";

const DRAG_PIXELS = 10;
// As on the server.
const MAX_STROKE_POINTS = 2000;
const CELL_COLOURS = { full: "#e5534b", half: "#f5b942", none: "#ffffff" };

/** The prop that the options stand for. With none, they are for the next. @type {string | null} */
let chosen = null;
/** It as it will be, once the server has answered. @type {Prop | null} */
let expected = null;
/** With no `handle` it places a prop, or with `points` it scatters. @type {{from: Point, dragged: boolean, handle?: Handle, points?: Point[]} | null} */
let press = null;
/** @type {Spot | null} */
let pointer = null;
/** The cells of the last ghost that the server was asked about. */
let footing = { of: "", cells: /** @type {Cell[]} */ ([]) };
const askCells = latestOnly();

const mode = () => options("props").mode;
/** @returns {Prop | undefined} */
const selected = () => (chosen ? (expected ?? state.view.props[chosen]) : undefined);
const subject = () => selected() ?? inHand();

/** @param {string | null} id */
function choose(id) {
  [chosen, expected] = [id, null];
  changed();
}

/** @param {Partial<Prop>} changes To the selected one, or else to the next. */
async function change(changes) {
  const before = selected();
  if (!before) return changeInHand(changes);
  const after = { ...before, ...changes };
  if (JSON.stringify(after) === JSON.stringify(before)) return;
  expected = after;
  await act({ type: "edit_prop", prop: chosen, ...changes });
  if (expected === after) expected = null;
  changed();
}

/** The prop that a press here would select. A new one goes on a rug or a bridge, and with Shift on anything. @param {Spot} spot */
function targetAt(spot) {
  if (mode() === "change" || selected()) return propAt(spot)?.id;
  if (mode() === "scatter" || spot.free) return undefined;
  return propAt(spot, (prop) => !isUnderfoot(prop) || prop.kind === inHand()?.kind)?.id;
}

/** @param {Spot} spot */
function gripAt(spot) {
  const prop = selected();
  const loose = prop && !propAt(spot) && isOn(prop, spot);
  return prop && (handleAt(prop, spot) ?? (loose || propAt(spot)?.id === chosen ? bodyOf(prop) : null));
}

/** What would be placed, or what the selected one would become, if the press ended here. @param {Spot} spot @returns {Prop | undefined} */
function ghostAt(spot) {
  const prop = subject();
  if (!prop || press?.points) return prop;
  if (press?.handle)
    return press.dragged ? { ...prop, ...pulled(prop, press.handle, press.from, spot) } : prop;
  if (press?.dragged) return draggedOut(prop, press.from, spot);
  return { ...prop, at: snapped(prop, press?.from ?? spot.point, spot.free) };
}

/** @param {Prop} prop */
const fieldsOf = (prop) => ({
  kind: prop.kind,
  size: prop.size,
  ...(prop.picture && { picture: prop.picture }),
  ...rulesOf(prop, unsuited[prop.cover]),
});

/** @param {Prop} prop */
const place = (prop) =>
  sendStroke({ type: "add_prop", ...fieldsOf(prop), at: prop.at, turn: prop.turn }, (pen) =>
    drawProps(pen, [prop]),
  );

/** @param {Pen} pen @param {Point[]} points */
const showStroke = (pen, points, width = Number(options("props").width)) =>
  points.length > 1
    ? stroke(pen, [points], `${GOLD}55`, width)
    : disc(pen, points[0], width / 2, `${GOLD}55`);

/** With no turn of its own, each is turned by chance. @param {Prop} prop @param {Point[]} points */
function scatter(prop, points) {
  const [width, spacing] = [options("props").width, options("props").spacing].map(Number);
  const brush = { points, width, spacing, ...(prop.turn && { turn: prop.turn }) };
  sendStroke({ type: "scatter_props", ...fieldsOf(prop), ...brush }, (pen) => showStroke(pen, points, width));
}

/** @param {Point[]} points @param {Point} point */
function extendStroke(points, point) {
  const far = distance(points[points.length - 1], point) > 0.3;
  if (far && points.length < MAX_STROKE_POINTS && holds(bounds(), point)) points.push(tidied(point));
}

/** Ask which cells a ghost would rule, unless that is known. @param {Prop} ghost */
function askFooting({ kind, at, size, turn }) {
  const query = { type: "prop_cells", kind, at, size, turn };
  const of = JSON.stringify([query, state.view.scene.id]);
  if (of === footing.of) return;
  footing.of = of;
  askCells(query, ({ result }) => {
    footing = { ...footing, cells: result?.cells ?? [] };
    changed();
  });
}

/** @param {Pen} pen @param {Prop} prop @param {Cell[]} cells */
function showCells(pen, { cover, cost, bridge }, cells) {
  if (!cells.length || (cover === "none" && !cost && !bridge)) return;
  fillCells(pen, cells, `${CELL_COLOURS[cover]}30`);
  strokeOutline(pen, cells, CELL_COLOURS[cover], 2 / state.camera.scale, cover === "full" ? [] : [0.12, 0.1]);
}

/** @param {Pen} pen @param {Prop} ghost */
function drawGhost(pen, ghost) {
  pen.globalAlpha = 0.8;
  drawProps(pen, [ghost]);
  pen.globalAlpha = 1;
  askFooting(ghost);
  showCells(pen, ghost, footing.cells);
}

/** @param {File} file */
async function upload(file) {
  const placed = await uploadProp(file, centre(clamped(cellAt(toMat(screenCentre())))));
  if (placed) clearSearch();
  if (placed?.id && state.tool === "props") choose(placed.id);
}

function showOptions() {
  const prop = subject();
  optionsForm("props").classList.toggle("editing", Boolean(selected()));
  if (prop) showFields(prop, labelOf(prop), unsuited[prop.cover] ?? []);
}

export function prepareProps() {
  preparePalette(() => {
    if (mode() === "change") optionOf("props", "mode", "place").checked = true;
    choose(null);
  });
  const file = Object.assign(find("#prop-file", HTMLInputElement), { accept: PICTURES });
  optionsForm("props").onchange = ({ target }) => {
    const [input, prop] = [/** @type {HTMLInputElement} */ (target), subject()];
    if (input === file) takeFile(file, upload);
    else if (input.name === "mode") choose(null);
    else if (input.dataset.field && prop && isReadable(input)) change(changeIn(input, prop));
    changed();
  };
  byId("prop-upload").onclick = () => file.click();
  byId("prop-copy").onclick = () => chosen && duplicate(chosen);
  byId("prop-remove").onclick = () => chosen && remove(chosen);
  byId("prop-done").onclick = () => choose(null);
  // On a small screen the fields would leave no mat to place anything on.
  find("#prop-fields", HTMLDetailsElement).open = matchMedia(
    "(min-width: 761px) and (min-height: 700px)",
  ).matches;
  whenNew(
    () => [state.tool, state.view.scene.id],
    () => {
      [chosen, expected] = [null, null];
    },
  );
  whenNew(() => [subject(), unsuited, state.view.scene], showOptions);
}

/** What a key does to a prop. @param {KeyboardEvent} event @param {Prop} prop @returns {Partial<Prop> | undefined} */
function changeFor({ key, target, altKey }, { at, size, turn }) {
  const by = { "[": -TURN_STEP, "]": TURN_STEP, "{": -90, "}": 90 }[key];
  if (by) return { turn: wrapped(turn + by) };
  if (key === "<" || key === ">") return { size: scaled(size, key === ">" ? 1.25 : 0.8) };
  if (!(key in ARROWS && selected() && isOnMat(target))) return undefined;
  const [x, y] = ARROWS[key].map((way, axis) => at[axis] + way * (altKey ? 0.1 : 0.5));
  return { at: tidied([x, y]) };
}

/** @type {Tool} */
export const props = {
  hint() {
    if (selected()) return `Drag it, or a handle${forKeys(" · Arrows move, [ ] turn, < > resize")}`;
    if (mode() === "change") return `${Click} a prop to change it`;
    if (mode() === "scatter") return "Drag to strew them · They keep off roads, water and each other";
    return `${Click} to place, drag to turn or stretch, or ${click} a prop to change it${forKeys(" · Alt places anywhere")}`;
  },
  down(spot) {
    const [from, grip, target] = [spot.point, gripAt(spot), targetAt(spot)];
    pointer = spot;
    if (!grip && target) choose(target);
    const prop = selected();
    if (prop && (grip || target)) press = { from, dragged: false, handle: grip || bodyOf(prop) };
    else if (prop || mode() === "change" || !inHand() || !onMap(spot.cell)) return false;
    else if (allReadable(optionsForm("props")))
      press = { from, dragged: false, points: mode() === "scatter" ? [tidied(from)] : undefined };
    return press !== null;
  },
  leave() {
    if (!press) pointer = null;
  },
  move(spot) {
    pointer = spot;
    if (press) press.dragged ||= distance(press.from, spot.point) * state.camera.scale > DRAG_PIXELS;
    if (press?.points) extendStroke(press.points, spot.point);
    const job = (press?.handle ?? gripAt(spot))?.job;
    canvas.style.cursor = job ? (job === "move" ? "move" : "grab") : targetAt(spot) ? "pointer" : "crosshair";
    changed();
  },
  up(spot) {
    const [done, ghost] = [press, ghostAt(spot)];
    press = null;
    if (!done || !ghost) return;
    if (done.points) scatter(ghost, done.points);
    else if (!done.handle) place(ghost);
    else if (done.dragged && selected()) change({ at: ghost.at, size: ghost.size, turn: ghost.turn });
  },
  tap: () => choose(null),
  cancel() {
    const busy = Boolean(press || selected());
    if (!press) choose(null);
    press = pointer = null;
    return busy;
  },
  key(event) {
    const prop = subject();
    if (!prop || press) return false;
    // AltGr, which some layouts need for a bracket, comes as Ctrl and Alt.
    if ((event.ctrlKey && !event.altKey) || event.metaKey) {
      if (event.key !== "d" || !chosen || !selected()) return false;
      duplicate(chosen);
    } else if (chosen && selected() && (event.key === "Delete" || event.key === "Backspace")) remove(chosen);
    else {
      const changes = changeFor(event, prop);
      if (!changes) return false;
      if (!(event.repeat && expected)) change(changes);
    }
    return true;
  },
  open(/** @type {string} */ id) {
    if (state.tool !== "props") useTool("props");
    choose(id);
  },
  draw(pen) {
    const [prop, hovers] = [selected(), pointer && !pointer.touch && !press];
    const target = pointer && hovers && !gripAt(pointer) && targetAt(pointer);
    if (target)
      stroke(pen, pathOf([cornersOf(state.view.props[target])], true), GOLD, 2 / state.camera.scale);
    if (prop) {
      const now = (pointer && press && ghostAt(pointer)) || prop;
      if (press?.dragged || expected) drawGhost(pen, now);
      else showCells(pen, prop, prop.cells ?? []);
      drawHandles(pen, now);
    } else if (press?.points) showStroke(pen, press.points);
    else if (!pointer || target || !(hovers || press) || mode() === "change") return;
    else if (mode() === "scatter") {
      const radius = Number(options("props").width) / 2;
      disc(pen, pointer.point, radius, `${GOLD}22`, HALO, 4 / state.camera.scale);
      disc(pen, pointer.point, radius, null, INK, 1.5 / state.camera.scale);
    } else {
      const ghost = ghostAt(pointer);
      if (ghost && onMap(cellAt(ghost.at))) drawGhost(pen, ghost);
    }
  },
};
