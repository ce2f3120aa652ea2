// Floors and the passages between them.
/** @import {Pen} from "../../core/types.js" */
import { state } from "../../core/state.js";
import { drawPassages } from "./signs.js";
import { followTheTurn, showSwitcher } from "./switcher.js";
import { drawUnderlay, watchUnderlay } from "./underlay.js";

export { floorButtons, passageButtons } from "./taking.js";

export function prepare() {
  if (state.link === "past") return;
  showSwitcher();
  followTheTurn();
  watchUnderlay();
}

/** @param {Pen} pen */
export function draw(pen) {
  drawUnderlay(pen);
  drawPassages(pen);
}
