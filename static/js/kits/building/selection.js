// What the Arrange tool has picked out, and how it is drawn. A selection never changes once made.
/** @import {Box} from "../../core/boxes.js" */
/** @import {Cell, Painted, Pen, Point, Spot, View, Wall} from "../../core/types.js" */
import { around, grown, holds, within } from "../../core/boxes.js";
import { countOf } from "../../core/dom.js";
import { boxOf, cellAt, centre, distance, key, middle, same, unique } from "../../core/grid.js";
import { radiusOf } from "../../core/stacks.js";
import { state } from "../../core/state.js";
import { drawHazard } from "../../draw/fixtures.js";
import { drawTerrain } from "../../draw/map/ground.js";
import { drawWalls } from "../../draw/map/walls.js";
import {
  drawLight,
  drawMark,
  drawNote,
  drawRange,
  drawTrap,
  extentOf,
  pinRadius,
} from "../../draw/markers.js";
import { cached, disc, fillCells, fillPath, pathOf, stroke, strokeOutline } from "../../draw/pen.js";
import { drawProps, isUnderfoot } from "../../draw/props/index.js";
import { drawPiece } from "../../draw/tokens.js";
import { fixtureAt, tokenAt, wallAt } from "../../tools/picking.js";
import { cornersOf } from "../props/shape.js";
import { markAt, pinAt, propAt, trapAt } from "./finding.js";

/** @typedef {keyof typeof NOUNS} Kind */
/** @typedef {Record<Kind, string[]> & {cells: Cell[], boxes: Box[]}} Selection As the commands take it. */
/** @typedef {NonNullable<ReturnType<typeof contentsOf>>} Contents */

const NOUNS = {
  walls: "wall",
  tokens: "token",
  marks: "drawing",
  notes: "note",
  traps: "trap",
  lights: "light",
  fixtures: "hazard",
  passages: "passage",
  props: "prop",
};
export const KINDS = /** @type {Kind[]} */ (Object.keys(NOUNS));

/** @param {(kind: Kind) => string[]} ids @param {Cell[]} cells @param {Box[]} boxes */
const selectionOf = (ids, cells = [], boxes = []) =>
  /** @type {Selection} */ ({ ...Object.fromEntries(KINDS.map((kind) => [kind, ids(kind)])), cells, boxes });

export const NOTHING = selectionOf(() => []);

/** @param {View} view */
const paintedIn = (view) => Object.values(view.terrain).flat();

/**
 * What a click here picks. Walls, traps, hazards, rugs and floors are not `loose`: a box may start on them.
 * @param {Spot} spot
 * @returns {{picked: Selection, loose: boolean}}
 */
export function pickAt(spot) {
  /** @param {{kind: Kind, id: string}} found @param {boolean} loose */
  const one = ({ kind, id }, loose) => ({ picked: { ...NOTHING, [kind]: [id] }, loose });
  const token = tokenAt(spot);
  const small = token ? { kind: /** @type {Kind} */ ("tokens"), id: token } : (pinAt(spot) ?? markAt(spot));
  if (small) return one(small, true);
  const wall = wallAt(spot);
  if (wall) {
    const midway = [wall.a, wall.b].every((end) => distance(end, spot.point) > 0.25);
    return one({ kind: "walls", id: wall.id }, midway && state.view.walls[wall.id].kind.endsWith("door"));
  }
  const passage = Object.entries(state.view.passages).find(([, { at }]) => same(at, spot.cell));
  if (passage) return one({ kind: "passages", id: passage[0] }, true);
  const trap = trapAt(spot);
  if (trap) return one(trap, false);
  const prop = propAt(spot);
  if (prop) return one(prop, !isUnderfoot(state.view.props[prop.id]));
  const fixture = fixtureAt(spot);
  if (fixture) return one({ kind: "fixtures", id: fixture }, false);
  const painted = paintedIn(state.view).some(({ cells }) => cells.some((cell) => same(cell, spot.cell)));
  return { picked: painted ? { ...NOTHING, cells: [spot.cell] } : NOTHING, loose: false };
}

/** On squares, walls are cut at the edges of the cells that are taken. @param {Box} box @returns {Box} */
export function snapped(box) {
  if (state.view.scene.grid !== "square") return box;
  return around(box.map(([x, y]) => [Math.round(x), Math.round(y)]));
}

/** @param {Box} drawn @returns {Selection} */
export function boxed(drawn) {
  const { view } = state;
  const box = snapped(drawn);
  /** @param {Point} point */
  const inside = (point) => holds(box, point) || holds(drawn, point);
  /** @param {Record<string, any>} things @param {(thing: any) => Point[]} points */
  const wholly = (things, points) => Object.keys(things).filter((id) => points(things[id]).every(inside));
  // A cell that a round room's floor only cuts into may have its centre outside the room.
  const cells = paintedIn(view).flatMap(({ cells, part }) => {
    const [low, high] = around(part?.flat() ?? [[0, 0]]);
    return cells.filter((cell) => {
      const [x, y] = centre(cell);
      return holds(box, [x + (low[0] + high[0]) / 2, y + (low[1] + high[1]) / 2]);
    });
  });
  return {
    walls: [],
    boxes: Object.values(view.walls).some(({ points }) => within(box, points).length) ? [box] : [],
    cells,
    tokens: wholly(view.tokens, (token) => [middle(token)]),
    marks: wholly(view.marks, ({ points }) => points),
    notes: wholly(view.notes, ({ at }) => [at]),
    lights: wholly(view.lights, ({ at }) => [at]),
    props: wholly(view.props, ({ at }) => [at]),
    traps: wholly(view.traps, ({ cells }) => cells.map(centre)),
    passages: wholly(view.passages, ({ at }) => [centre(at)]),
    // One with no cells is everywhere, and no part of a room.
    fixtures: wholly(view.fixtures, ({ cells }) => cells.map(centre)).filter(
      (id) => view.fixtures[id].cells.length,
    ),
  };
}

/** @param {Selection} a @param {Selection} b */
export const joined = (a, b) =>
  selectionOf((kind) => [...new Set([...a[kind], ...b[kind]])], unique([...a.cells, ...b.cells]), [
    ...a.boxes,
    ...b.boxes,
  ]);

/** @param {Selection} selection @param {Selection} one */
export function toggled(selection, one) {
  const less = selectionOf(
    (kind) => selection[kind].filter((id) => !one[kind].includes(id)),
    selection.cells.filter((cell) => !one.cells.some((each) => same(each, cell))),
    selection.boxes,
  );
  const had = KINDS.some((kind) => less[kind].length < selection[kind].length);
  return had || less.cells.length < selection.cells.length ? less : joined(selection, one);
}

/** Less what is no longer there. @param {Selection} selection @param {View} view */
export const standing = (selection, view) =>
  selectionOf((kind) => selection[kind].filter((id) => id in view[kind]), selection.cells, selection.boxes);

/** How far it is from one cell to another. @param {Cell} anchor @param {Cell} to @returns {Point} */
export const offset = (anchor, to) => [centre(to)[0] - centre(anchor)[0], centre(to)[1] - centre(anchor)[1]];

/** Where it is after a move or a copy. @param {Selection} before @param {Point} by @param {Record<Kind, string[]>} ids */
export const landed = (before, by, ids) =>
  selectionOf(
    (kind) => ids[kind] ?? [],
    before.cells.map(centre).map(([x, y]) => cellAt([x + by[0], y + by[1]])),
  );

/** The things themselves, to be drawn, or null if there are none. @param {Selection} selection @param {View} view */
export function contentsOf(selection, view) {
  const { boxes, cells, ...ids } = standing(selection, view);
  const [whole, taken] = [new Set(ids.walls), new Set(cells.map(key))];
  /** @type {Wall[][]} The stretches of each wall. */
  const walls = Object.entries(view.walls)
    .map(([id, wall]) =>
      whole.has(id)
        ? [wall]
        : boxes.flatMap((box) => within(box, wall.points)).map((points) => ({ ...wall, points })),
    )
    .filter((stretches) => stretches.length);
  /** @type {Painted[]} */
  const painted = (taken.size ? paintedIn(view) : [])
    .map((each) => ({ ...each, cells: each.cells.filter((cell) => taken.has(key(cell))) }))
    .filter((each) => each.cells.length);
  const things = {
    walls,
    tokens: ids.tokens.map((id) => view.tokens[id]),
    marks: ids.marks.map((id) => view.marks[id]),
    notes: ids.notes.map((id) => view.notes[id]),
    traps: ids.traps.map((id) => view.traps[id]),
    lights: ids.lights.map((id) => view.lights[id]),
    props: ids.props.map((id) => view.props[id]),
    fixtures: ids.fixtures.map((id) => view.fixtures[id]),
    passages: ids.passages.map((id) => ({ cells: [view.passages[id].at] })),
    cells: painted.flatMap((each) => each.cells),
  };
  const filled = [things, ...things.tokens, ...things.fixtures, ...things.passages]
    .flatMap((each) => each.cells)
    .map(centre);
  const points = [
    ...(filled.length ? grown(around(filled), 0.5) : []),
    ...walls.flat().flatMap((wall) => wall.points),
    ...things.props.flatMap((prop) => cornersOf(prop)),
    ...[...things.marks, ...things.notes, ...things.traps, ...things.lights].flatMap(extentOf),
  ];
  return points.length ? { ...things, painted, frame: around(points) } : null;
}

/** "3 walls, 1 token, 12 cells". @param {Contents} contents */
export function described(contents) {
  const objects = contents.fixtures.filter(({ painted }) => !painted);
  const things = { ...contents, objects, fixtures: contents.fixtures.filter(({ painted }) => painted) };
  return Object.entries({ ...NOUNS, objects: "object", cells: "cell" })
    .map(([kind, noun]) => /** @type {const} */ ([things[/** @type {Kind} */ (kind)].length, noun]))
    .filter(([count]) => count)
    .map(([count, noun]) => countOf(count, noun))
    .join(", ");
}

const BLUE = "#2f81f7";
// More than this, and only outlines keep up with the pointer.
const DETAILED = 1500;

const wallLines = cached((/** @type {Contents} */ { walls }) =>
  pathOf(walls.flat().map(({ points }) => points)),
);

const propLines = cached((/** @type {Contents} */ { props }) =>
  pathOf(
    props.map((prop) => cornersOf(prop)),
    true,
  ),
);

/** @param {Pen} pen @param {Box} box @param {string} [fill] */
export function drawFrame(pen, box, fill) {
  const [path, pixel] = [pathOf([boxOf(...box)], true), 1 / state.camera.scale];
  if (fill) fillPath(pen, path, fill);
  stroke(pen, path, "#fff", 3 * pixel);
  stroke(pen, path, BLUE, 2 * pixel, [6 * pixel, 6 * pixel]);
}

/** @param {Pen} pen @param {Contents} contents */
export function drawSelected(pen, contents) {
  const { cells, tokens, marks, notes, traps, lights, fixtures, frame } = contents;
  const width = 2.5 / state.camera.scale;
  if (lights.length === 1 && !cells.length) drawRange(pen, lights[0]);
  fillCells(pen, cells, `${BLUE}38`);
  stroke(pen, wallLines(contents), BLUE, Math.max(0.09, width));
  for (const each of [...traps, ...fixtures, ...contents.passages])
    strokeOutline(pen, each.cells, BLUE, width);
  stroke(pen, propLines(contents), BLUE, width / 2);
  for (const mark of marks) stroke(pen, pathOf([boxOf(...extentOf(mark))], true), BLUE, width / 2);
  for (const { at } of [...notes, ...lights]) disc(pen, at, pinRadius() * 1.35, null, BLUE, width);
  for (const token of tokens) disc(pen, middle(token), radiusOf(token) + 0.05, "#fff", BLUE, width * 2);
  drawFrame(pen, grown(frame, 0.2));
}

/** @param {Pen} pen @param {Contents} contents @param {Point} by */
export function drawGhost(pen, contents, by) {
  const { walls, cells, painted, tokens, marks, notes, traps, lights, fixtures, props } = contents;
  pen.save();
  pen.translate(...by);
  pen.globalAlpha = 0.8;
  if (cells.length + walls.flat().length + props.length <= DETAILED) {
    drawTerrain(pen, painted);
    drawProps(pen, props);
    drawWalls(pen, walls.flat());
    for (const mark of marks) drawMark(pen, mark);
    for (const fixture of fixtures) drawHazard(pen, fixture);
    for (const trap of traps) drawTrap(pen, trap);
    for (const light of lights) drawLight(pen, light);
    for (const note of notes) drawNote(pen, note);
    for (const token of tokens) drawPiece(pen, token, middle(token));
    drawFrame(pen, grown(contents.frame, 0.2));
  } else drawSelected(pen, contents);
  pen.restore();
}
