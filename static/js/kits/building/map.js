// Choosing a map file, and aligning the grid with the one drawn on a picture.
/** @import {Pen, Point, Request} from "../../core/types.js" */

import { fit, screenBox } from "../../core/camera.js";
import { byId, find, optionOf, options, optionsForm } from "../../core/dom.js";
import { between, cellsIn, distance, edges, isSquare } from "../../core/grid.js";
import { changed, state, whenNew } from "../../core/state.js";
import { disc, GOLD, INK, line, stroke } from "../../draw/pen.js";
import { dismissReport, foundGrids, takeFile, uploadMap } from "../../hud/uploads.js";
import { useTool } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";
import { allReadable, holdsNumber, isReadable } from "../../ui/numbers.js";
import { dragTool } from "./dragging.js";

const SHORTEST_DRAG_PIXELS = 12;
const FINEST_GRID_PIXELS = 10;

/** The one scene whose picture a drag may move. Anywhere else it pans. */
let unaligned = "";

const checking = () => foundGrids.has(state.view.scene.id) && state.view.scene.backdrop !== null;
const aligning = () => unaligned === state.view.scene.id && state.view.scene.backdrop !== null && !checking();
const cellsAcross = () => Number(field("cells").value);

/** @param {string} name */
const field = (name) => optionOf("map", name);

/** @param {Request} command */
async function align(command) {
  if (!(await act(command)).error) {
    dismissReport();
    fit();
  }
  showScene();
}

/** @param {string} scene */
function alignScene(scene) {
  unaligned = scene;
  changed();
}

/** A picture that has walls on it is in its place, unless the GM says otherwise. */
function takeUp() {
  if (state.tool !== "map") unaligned = "";
  else if (!Object.keys(state.view.walls).length) unaligned ||= state.view.scene.id;
}

function showScene() {
  const { backdrop, width, height, grid } = state.view.scene;
  byId("aligning").hidden = !aligning();
  byId("realign").hidden = !backdrop || aligning();
  byId("remove-picture").hidden = !backdrop;
  byId("map-formats").hidden = !!backdrop;
  field("columns").value = `${width}`;
  field("rows").value = `${height}`;
  optionOf("map", "grid", grid).checked = true;
}

export function prepareMap() {
  const form = optionsForm("map");
  const picker = find("#map-file", HTMLInputElement);
  byId("pick-map").onclick = () => picker.click();
  picker.onchange = () => takeFile(picker, uploadMap);
  // Unless they were typed too, the rows follow from the picture's shape.
  field("columns").oninput = () => {
    if (field("rows").value === `${state.view.scene.height}`) field("rows").value = "";
  };
  byId("realign").onclick = () => {
    foundGrids.delete(state.view.scene.id);
    alignScene(state.view.scene.id);
  };
  // Enter would press Set, which belongs to the columns and rows.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    if (byId("picture-cells").contains(event.target)) return;
    event.preventDefault();
    if (isReadable(event.target)) event.target.blur();
  });
  field("cells").oninput = changed;
  form.addEventListener("submit", () => {
    if (!allReadable(byId("picture-cells"))) return;
    const { columns, rows } = options("map");
    align({ type: "fit_picture", columns: Number(columns), rows: rows ? Number(rows) : null });
  });
  form.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.name === "grid")
      align({ type: "fit_picture", grid: target.value, columns: state.view.scene.width });
  });
  whenNew(() => [state.tool], takeUp);
  whenNew(() => [state.view.scene, aligning()], showScene);
}

/** The cells that a box stands for. @param {Point} a @param {Point} b @returns {Point[][]} */
function boxLines(a, b) {
  const across = cellsAcross();
  const down = Math.min(500, Math.round(Math.abs((across * (b[1] - a[1])) / (b[0] - a[0]))) || 1);
  /** @param {number} count */
  const cuts = (count) => Array.from({ length: count + 1 }, (_, index) => between(a, b, index / count));
  return [
    ...cuts(across).map(([x]) => line(x, a[1], x, b[1])),
    ...cuts(down).map(([, y]) => line(a[0], y, b[0], y)),
  ];
}

/** The mat's own lines are too faint to compare with a picture's. @param {Pen} pen */
function showGrid(pen) {
  if (state.camera.scale < FINEST_GRID_PIXELS) return;
  const cells = cellsIn(...screenBox());
  const lines = cells.flatMap((cell) => edges(cell).slice(0, isSquare() ? 2 : 3));
  stroke(pen, lines, "#00c8ffb0", 1 / state.camera.scale);
}

export const map = dragTool({
  open(scene) {
    useTool("map");
    alignScene(scene);
  },
  hint() {
    if (checking()) return "The blue lines should lie on the picture’s own";
    if (!aligning()) return "Drop a picture or a map file on the mat, or paste one";
    if (!holdsNumber(field("cells"))) return "Type how many of the picture’s cells you will drag over";
    const count = cellsAcross();
    return isSquare()
      ? `Zoom in, and drag a box around ${count} × ${count} of the picture’s cells`
      : `Zoom in, and drag from the centre of a hex to the centre ${count} further in a line`;
  },
  hovers: false,
  begin: ({ point }) => (aligning() && isReadable(field("cells")) ? point : null),
  finish(start, { point }) {
    if (distance(start, point) * state.camera.scale > SHORTEST_DRAG_PIXELS)
      align({ type: "align_picture", points: [start, point], cells: cellsAcross() });
  },
  draw(pen, pointer, a) {
    if (!aligning() && !checking()) return;
    if (!a || !pointer) return showGrid(pen);
    const b = pointer.point;
    const lines = isSquare() ? boxLines(a, b) : [[a, b]];
    stroke(pen, lines, INK, 3 / state.camera.scale);
    stroke(pen, lines, GOLD, 1.5 / state.camera.scale);
    if (isSquare()) return;
    for (let index = 0, count = cellsAcross(); index <= count; index++)
      disc(pen, between(a, b, index / count), 4 / state.camera.scale, GOLD, INK, 1 / state.camera.scale);
  },
});
