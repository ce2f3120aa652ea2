// Growing and cropping the map, in the Arrange tool's options.
/** @import {Pen, Point} from "../../core/types.js" */

import { fit } from "../../core/camera.js";
import { byId, find, optionOf, options, optionsForm } from "../../core/dom.js";
import { bounds, centre } from "../../core/grid.js";
import { changed, state, whenNew } from "../../core/state.js";
import { act } from "../../ui/act.js";
import { allReadable, holdsNumber } from "../../ui/numbers.js";
import { drawFrame } from "./selection.js";

function margins() {
  const typed = options("arrange");
  const [left, top, right, bottom] = ["left", "top", "right", "bottom"].map((side) => Number(typed[side]));
  return { left, top, right, bottom };
}

const anyMargin = () => Object.values(margins()).some(Boolean);

function describe() {
  const [{ width, height, grid }, { left, top, right, bottom }] = [state.view.scene, margins()];
  byId("map-size").textContent = `${width} × ${height}`;
  // Rows of hexes interlock in pairs.
  for (const [side, paired] of Object.entries({ top: "hex_pointy", left: "hex_flat" }))
    optionOf("arrange", side).dataset.step = grid === paired ? "2" : "1";
  const sound = Object.keys(margins()).every((side) => holdsNumber(optionOf("arrange", side)));
  Object.assign(byId("resize"), {
    textContent:
      sound && anyMargin() ? `Resize to ${width + left + right} × ${height + top + bottom}` : "Resize",
    disabled: sound && !anyMargin(),
  });
  changed();
}

function clear() {
  optionsForm("arrange").reset();
  describe();
}

export function prepareResize() {
  const form = optionsForm("arrange");
  form.oninput = byId("resizing").ontoggle = describe;
  form.addEventListener("submit", async () => {
    if (!allReadable(form)) return;
    const command = { type: "resize_scene", ...margins() };
    const typed = options("arrange");
    // At once, or a second press would resize it again.
    clear();
    if (!(await act(command)).error) return fit();
    for (const [name, value] of Object.entries(typed)) optionOf("arrange", name).value = value;
    describe();
  });
  whenNew(() => [state.view.scene.id], clear);
  whenNew(() => [state.view.scene], describe);
}

/** Where the map's edges would be. @param {Pen} pen */
export function drawNewSize(pen) {
  if (!anyMargin() || !find("#resizing", HTMLDetailsElement).open) return;
  const [{ left, top, right, bottom }, [low, high], origin] = [margins(), bounds(), centre([0, 0])];
  const [across, down] = [centre([1, 0])[0] - origin[0], centre([0, 1])[1] - origin[1]];
  /** @type {Point} */
  const from = [low[0] - left * across, low[1] - top * down];
  drawFrame(pen, [from, [high[0] + right * across, high[1] + bottom * down]], "#2f81f71f");
}
