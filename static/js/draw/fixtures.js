// A rule set's hazards, and the objects that lie on the mat.
/** @import {Cell, Fixture, Pen, Point} from "../core/types.js" */
import { centre, key, least, toward } from "../core/grid.js";
import { state } from "../core/state.js";
import { caption } from "./labels.js";
import { cached, fillCells, INK, polygon, shadowed, stroke, strokeOutline, TAU } from "./pen.js";

/** The kinds of hazard take turns at these, so that colour is not all that tells them apart. */
const KINDS = document.body.dataset.hazardKinds?.split(" ") ?? [];
const PATTERNS = [
  "M-.26.04.04-.26M-.04.26.26-.04M-.2.2.2-.2",
  "M0-.24.24.18H-.24ZM0-.06v.08",
  "M-.2.2q-.1-.1 0-.2t0-.2M0 .24q-.1-.12 0-.24t0-.24M.2.2q-.1-.1 0-.2t0-.2",
].map((outline) => new Path2D(outline));

const PATTERNED = PATTERNS.map((pattern) =>
  cached((/** @type {Cell[]} */ cells) => {
    const path = new Path2D();
    for (const [e, f] of cells.map(centre)) path.addPath(pattern, { e, f });
    return path;
  }),
);
/** A heading keeps clear of tokens, so it is worked out again whenever they are new. */
const headingsAmong = cached(() => cached(headingOf));

/** @param {Pen} pen @param {Pick<Fixture, "cells" | "kind" | "colour" | "hidden">} hazard */
export function drawHazard(pen, { cells, kind, colour, hidden }) {
  const marks = PATTERNED[Math.max(0, KINDS.indexOf(kind)) % PATTERNS.length](cells);
  fillCells(pen, cells, colour + (hidden ? "17" : "38"));
  stroke(pen, marks, colour + (hidden ? "44" : "77"), 0.045);
  strokeOutline(pen, cells, colour, 0.05, hidden ? [0.1, 0.16] : []);
}

/** The middle of its first stretch of cells that no token covers. @param {Cell[]} cells @returns {Point} */
function headingOf(cells) {
  const covered = new Set(Object.values(state.view.tokens).flatMap((token) => token.cells.map(key)));
  const free = cells.filter((cell) => !covered.has(key(cell)));
  const centres = (free.length ? free : cells).map(centre);
  const top = least(centres, ([, y]) => y)[1];
  const row = centres.filter(([, y]) => y < top + 0.1).sort(([a], [b]) => a - b);
  const stretch = row.filter(([x], index) => x - row[0][0] < index + 0.1);
  return [stretch[0][0] + (stretch.length - 1) / 2, top];
}

/** @param {Fixture} fixture */
const nameOf = ({ name, hidden }) => (hidden ? `${name} (hidden)` : name);

/** @param {Fixture} hazard */
function drawName(hazard) {
  const at = headingsAmong(state.view.tokens)(hazard.cells);
  caption({ at, places: [[at[0], at[1] - 0.25]], text: nameOf(hazard), rank: 2 });
  if (state.camera.scale > 28) caption({ at, text: hazard.note, rank: 3, reach: 24, fill: "#15181ea6" });
}

/** @param {Pen} pen @param {Fixture} object */
function drawObject(pen, object) {
  const at = centre(object.cells[0]);
  const corners = [0, 1, 2, 3].map((quarter) => toward(at, (quarter * TAU) / 4, 0.24));
  shadowed(pen, 0.04, () => polygon(pen, corners, object.colour, INK));
  caption({ at, radius: 0.24, text: nameOf(object), rank: 2, reach: 80, fill: "#15181ea6" });
}

/** @param {Pen} pen */
export function drawFixtures(pen) {
  const placed = Object.values(state.view.fixtures).filter(({ cells }) => cells.length);
  const hazards = placed.filter(({ painted }) => painted);
  for (const hazard of hazards) drawHazard(pen, hazard);
  for (const hazard of hazards) drawName(hazard);
  for (const object of placed.filter(({ painted }) => !painted)) drawObject(pen, object);
}
