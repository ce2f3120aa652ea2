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

/** Paint a form's swatches, and keep them and its choice of theme in step with the scene. @param {HTMLFormElement} form */
export function prepareSwatches(form) {
  const themes = all(".themes label", form).map(partsOf);
  for (const { canvas, input } of themes) {
    drawSample(canvas, LANDSCAPE, 3.4, input.value);
    input.onchange = () => act({ type: "set_theme", theme: input.value });
  }
  whenNew(
    () => [state.view.scene.theme],
    () => {
      const { theme } = state.view.scene;
      for (const { input } of themes) {
        input.checked = input.value === theme;
        if (input.checked) find(".theme-name", HTMLElement, form).textContent = input.ariaLabel;
      }
      for (const { canvas, input } of all(".swatches:not(.themes) label:has(canvas)", form).map(partsOf)) {
        const ground = groundOf(input.value);
        const alone = ground.look || /stairs|ladder/.test(input.value);
        const cells = alone ? cellsBetween([2, 2], [2, 2]) : cellsBetween([0, 0], [4, 4]);
        drawSample(canvas, [{ ...ground, cells }], ground.look === "tree" ? 1.6 : 1.2, theme);
      }
    },
  );
}
