// Small samples of terrain and of themes, painted as the map is, and the choice of a theme.
/** @import {Ground, Painted, Pen} from "../../core/types.js" */
import { cellsBetween, grown } from "../../core/boxes.js";
import { all, find } from "../../core/dom.js";
import { boxOf, centre } from "../../core/grid.js";
import { state, whenNew } from "../../core/state.js";
import { drawPlainGround, drawTerrain } from "../../draw/map/ground.js";
import { Plot } from "../../draw/map/plot.js";
import { ringsPath, setUp } from "../../draw/pen.js";
import { act } from "../../ui/act.js";

/** @type {Painted[]} */
const LANDSCAPE = [
  { features: ["water_waist"], cells: [...cellsBetween([0, 0], [1, 2]), ...cellsBetween([0, 3], [0, 4])] },
  { features: ["road"], cells: cellsBetween([1, 3], [5, 3]) },
  { features: ["heavy_brush"], cells: cellsBetween([3, 0], [4, 1]) },
];

/** @param {string} value A feature, and perhaps its look. @returns {Ground} */
export function groundOf(value) {
  const [feature, look] = value.split(" ");
  return { features: [feature], look: look || undefined };
}

/** @param {HTMLCanvasElement} canvas @param {Painted[]} painted @param {number} across In cells, round the cell 2, 2. @param {string} theme */
function drawSample(canvas, painted, across, theme) {
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const scene = { ...state.view.scene, theme, base: "field", backdrop: null, width: 9, height: 9 };
  const [box, density] = [grown([centre([2, 2]), centre([2, 2])], across / 2), canvas.width / across];
  setUp(pen, density, [box[0][0] * density, box[0][1] * density]);
  drawPlainGround(pen, new Plot(box, painted, density, scene), ringsPath([boxOf(...box)]));
  drawTerrain(pen, painted, scene);
}

/** @param {HTMLElement} label */
const partsOf = (label) => ({
  canvas: find("canvas", HTMLCanvasElement, label),
  input: find("input", HTMLInputElement, label),
});

/** What a swatch of one terrain shows. @param {string} value @returns {[Painted[], number]} With how many cells across. */
function sampleOf(value) {
  const ground = groundOf(value);
  const alone = ground.look || /stairs|ladder/.test(value);
  const cells = alone ? cellsBetween([2, 2], [2, 2]) : cellsBetween([0, 0], [4, 4]);
  return [[{ ...ground, cells }], ground.look === "tree" ? 1.6 : 1.2];
}

/** Keep a form's swatches, and its choice of theme, in step with the scene. @param {HTMLFormElement} form */
export function prepareSwatches(form) {
  const swatches = all(".swatches label:has(canvas)", form).map(partsOf);
  const themes = swatches.map(({ input }) => input).filter(({ name }) => name === "theme");
  for (const input of themes) input.onchange = () => act({ type: "set_theme", theme: input.value });
  // Only once they are on show, and one at a time: together they would hold up a frame.
  const paintNext = () => {
    /** @param {HTMLInputElement} input */
    const themeOf = (input) => (themes.includes(input) ? input.value : state.view.scene.theme);
    const next = swatches.find(({ canvas, input }) => canvas.dataset.theme !== themeOf(input));
    if (!next || state.tool !== form.dataset.options) return;
    const { canvas, input } = next;
    const [painted, across] = themes.includes(input) ? [LANDSCAPE, 3.4] : sampleOf(input.value);
    drawSample(canvas, painted, across, themeOf(input));
    canvas.dataset.theme = themeOf(input);
    setTimeout(paintNext);
  };
  whenNew(
    () => [state.view.scene.theme, state.tool],
    () => {
      for (const input of themes) {
        input.checked = input.value === state.view.scene.theme;
        if (input.checked) find(".theme-name", HTMLElement, form).textContent = input.ariaLabel;
      }
      setTimeout(paintNext);
    },
  );
}
