// Putting each new view on the screen, live or in a replay.
/** @import {Cue, Patch, View} from "./types.js" */
import { CLOSE, COMFORTABLE, fit, hold, screenCentre } from "./camera.js";
import { animate } from "./draw/cues.js";
import { stopEffects } from "./draw/effects.js";
import { startDrawing } from "./draw/frame.js";
import { followFight, followMoved, followTurn } from "./follow.js";
import { middle } from "./grid.js";
import { showBanner } from "./hud/banner.js";
import { showHeader } from "./hud/header.js";
import { showLog } from "./hud/log.js";
import { showLooking } from "./hud/looking.js";
import { showPanels } from "./hud/panels.js";
import { showPrompts } from "./hud/prompts.js";
import { showZoom } from "./hud/zoom.js";
import { watchKeys } from "./keys.js";
import { cards } from "./kits.js";
import { watchPointers } from "./pointer.js";
import { actor, changed, isGM, state } from "./state.js";
import { useTool } from "./tools/index.js";
import { fieldInUse } from "./typing.js";

/**
 * What a page adds of its own: at the first view, and after each.
 * @type {{begin?(): void, presented?(before: View | null, cues: Cue[]): void}}
 */
export const page = {};

function start() {
  for (const show of [showHeader, showZoom, showLog, showBanner, showPanels, showPrompts, showLooking])
    show();
  page.begin?.();
  startDrawing();
  watchPointers();
  watchKeys();
}

function frame() {
  fit();
  const { scene, tokens } = state.view;
  const own = actor()?.[1];
  // Under fog most of a player's map is black, and a friend's eyes will do for their own.
  const eyes = !isGM() && scene.fog !== "off" && (own ?? Object.values(tokens)[0]);
  if (eyes) hold(middle(eyes), screenCentre(), CLOSE);
  else if (own && state.camera.scale < COMFORTABLE) hold(middle(own), screenCentre(), CLOSE);
}

/** Where the GM left off on each scene. @type {Map<string, typeof state.camera>} */
const cameras = new Map();

/** Nothing that was in hand on one scene may act on the next. @param {string} left */
function changeScene(left) {
  state.selected = null;
  for (const passing of [state.gestures, state.dropped, state.motions]) passing.clear();
  stopEffects();
  // A tool without its options is aiming one token's action.
  useTool(isGM() && state.showOptions && state.tool !== "target" ? state.tool : "select");
  if (isGM()) cameras.set(left, { ...state.camera });
  const camera = cameras.get(state.view.scene.id);
  if (camera) hold([camera.x, camera.y], [0, 0], camera.scale);
  else frame();
}

/** Put a view on the screen. @param {View} view @param {Cue[] | null} cues Null for a view that was fetched whole. */
function present(view, cues) {
  const before = /** @type {View | null} */ (state.view);
  // With nothing selected, the token in hand would change with the turn.
  if (before && fieldInUse()?.closest("[data-panel=sheet], #actions"))
    state.selected ??= actor()?.[0] ?? null;
  state.view = view;
  const { scene, tokens, walls } = view;
  if (!before) start();
  if (state.selected && !tokens[state.selected]) state.selected = null;
  if (state.selectedWall && !walls[state.selectedWall]) state.selectedWall = null;
  const stayed = before?.scene.id === scene.id;
  if (!before) frame();
  else if (!stayed) changeScene(before.scene.id);
  followTurn(before);
  if (stayed && !isGM() && !state.revealing) {
    followFight(before, cues ?? []);
    followMoved(before);
  }
  if (stayed && cues) animate(before, cues);
  page.presented?.(before, cues ?? []);
}

/** Views that wait for the code that plays a reveal. @type {[View, Patch | null][]} */
const held = [];
/** @type {((view: View, patch: Patch | null) => void) | undefined} */
let paced;

/** @param {View} view @param {Patch | null} patch */
function pass(view, patch) {
  paced ??= cards.now?.pace(present);
  if (paced) paced(view, patch);
  else present(view, patch?.cues ?? null);
}

/** @param {View} view @param {Patch | null} patch */
export async function receive(view, patch) {
  const early = !cards.now && patch?.cues.some(({ kind }) => kind === "cards");
  if (!early && !held.length) return pass(view, patch);
  held.push([view, patch]);
  await cards.load();
  for (const news of held.splice(0)) pass(...news);
  changed();
}
