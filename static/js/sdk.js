// All that a rule set's kit may import, as "battlemat/sdk.js". `RuleKit` lists what it may export.
/**
 * @typedef {import("./core/types.js").Button} Button
 * @typedef {import("./core/types.js").Cell} Cell
 * @typedef {import("./core/types.js").Choice} Choice
 * @typedef {import("./core/types.js").Cue} Cue
 * @typedef {import("./core/types.js").Line} Line
 * @typedef {import("./core/types.js").Patch} Patch
 * @typedef {import("./core/types.js").Pen} Pen
 * @typedef {import("./core/types.js").Point} Point
 * @typedef {import("./core/types.js").Prompt} Prompt
 * @typedef {import("./core/types.js").Refusal} Refusal
 * @typedef {import("./core/types.js").Request} Request
 * @typedef {import("./core/types.js").RuleKit} RuleKit
 * @typedef {import("./core/types.js").Spot} Spot
 * @typedef {import("./kits/sheet/types.js").StatBlock} StatBlock
 * @typedef {import("./core/types.js").Steering} Steering
 * @typedef {import("./core/types.js").Token} Token
 * @typedef {import("./core/types.js").Tool} Tool
 * @typedef {import("./core/types.js").View} View
 */
export { canvas, contain, hold, isOnMat, pixelOf, screenCentre, takeIn, toMat } from "./core/camera.js";
export { all, button, byId, el, find, quiet } from "./core/dom.js";
export {
  ARROWS,
  between,
  cellAt,
  cellsIn,
  centre,
  distance,
  footprint,
  isSquare,
  least,
  middle,
  nextToward,
  onMap,
  same,
  toward,
} from "./core/grid.js";
export { ask, latestOnly, send } from "./core/link.js";
export { iconUrl } from "./core/server.js";
export { radiusOf } from "./core/stacks.js";
export { changed, isGM, plays, select, state, whenNew } from "./core/state.js";
export { drawBlast } from "./draw/areas.js";
export { fading, float } from "./draw/cues.js";
export { play, positionOf, slide, stopEffects } from "./draw/effects.js";
export { label, lettering, TONES, widthOf } from "./draw/labels.js";
export { disc, fillCells, GOLD, INK, polygon, stroke, strokeOutline, TAU } from "./draw/pen.js";
export { drawDestination, drawTrail } from "./draw/routes.js";
export { piece } from "./hud/header.js";
export { news, openPanel, showTab } from "./hud/panels.js";
export { statBlocks } from "./kits/index.js";
export { present } from "./screen.js";
export { tokenAt } from "./tools/picking.js";
export { promptId, promptInHand, takePrompt } from "./tools/prompt.js";
export { addTools, Click, useTool } from "./tools/toolbox.js";
export { act, refuse } from "./ui/act.js";
export { setContents } from "./ui/contents.js";
export { lazyKit } from "./ui/kits.js";
export { toast } from "./ui/notices.js";

/** The views and patches of a stretch of the past. @param {import("./core/recording.js").Stretch} stretch */
export const fetchRecording = async (stretch) =>
  (await import("./core/recording.js")).fetchRecording(stretch);
