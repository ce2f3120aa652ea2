// Putting each new view on the screen, live or in a replay.
/** @import {Cue, Patch, View} from "./core/types.js" */
import { bringIntoView, COMFORTABLE, closeInOn, fit, hold } from "./core/camera.js";
import { middle } from "./core/grid.js";
import { layOut } from "./core/stacks.js";
import { actor, isGM, state, whenNew } from "./core/state.js";
import { fieldInUse } from "./core/typing.js";
import { animate } from "./draw/cues.js";
import { stopEffects } from "./draw/effects.js";
import { startDrawing } from "./frame.js";
import { showBanner, showSceneHazards } from "./hud/banner.js";
import { followFight, followMoved, followNewHero, followTurn } from "./hud/follow.js";
import { showHeader } from "./hud/header.js";
import { showLog } from "./hud/log.js";
import { showPanels, showTab } from "./hud/panels.js";
import { showPrompts } from "./hud/prompts.js";
import { showZoom } from "./hud/rail.js";
import { watchKeys } from "./keys.js";
import { aiming, building, company, floors, stairs } from "./kits/index.js";
import { measure, pinger } from "./tools/measure.js";
import { watchPointers } from "./tools/pointer.js";
import { selectTool } from "./tools/select.js";
import { addTools, useTool } from "./tools/toolbox.js";
import { ruleKit } from "./ui/kits.js";
import { offer, withdraw } from "./ui/notices.js";
import { watchLengths } from "./ui/numbers.js";

/**
 * What a page adds of its own: at the first view, and after each.
 * @type {{begin?(): void, presented?(before: View | null, cues: Cue[]): void}}
 */
export const page = {};

/** The tools that are not for building. @type {Record<string, {load(): Promise<unknown>} | undefined>} */
const KIT_OF = {
  area: aiming,
  target: aiming,
  mount: company,
  dismount: company,
  push: company,
  stairs: { load: () => floors.load().then(stairs.load) },
};

function start() {
  addTools({ select: selectTool(() => showTab("sheet")), measure, ping: pinger }, (name) =>
    (KIT_OF[name] ?? building).load(),
  );
  for (const show of [showHeader, showZoom, showLog, showBanner, showSceneHazards, showPanels, showPrompts])
    show();
  watchLengths();
  const hasFloors = () =>
    [state.view.passages, state.view.floors, state.view.elsewhere].some((each) => Object.keys(each).length) ||
    state.view.scene.base === "air";
  whenNew(
    () => [hasFloors()],
    () => hasFloors() && floors.load(),
  );
  page.begin?.();
  ruleKit.prepare?.();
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
  if (eyes) closeInOn(middle(eyes));
  else if (own && state.camera.scale < COMFORTABLE) closeInOn(middle(own));
}

/** Where the GM left off on each scene. @type {Map<string, typeof state.camera>} */
const cameras = new Map();

/** Nothing that was in hand on one scene may act on the next. @param {View} before */
function changeScene(before) {
  const [left, { scene, tokens, floors: near }] = [before.scene, state.view];
  // Whoever has come along is in hand.
  const onFoot = near.length > 0 || Object.keys(state.view.passages).length > 0;
  const come = Object.keys(tokens).filter((id) => onFoot && tokens[id].yours && before.tokens[id]);
  state.selected = come.find((id) => id === state.selected) ?? come[0] ?? null;
  state.group = [];
  for (const passing of [state.gestures, state.dropped, state.motions]) passing.clear();
  stopEffects();
  // A tool without its options is aiming one token's action.
  useTool(isGM() && state.showOptions && state.tool !== "target" ? state.tool : "select");
  if (isGM()) cameras.set(left.id, { ...state.camera });
  const [camera, own] = [cameras.get(scene.id), actor()?.[1]];
  // Floors that lie over one another are seen from one place.
  const alike = left.width === scene.width && left.height === scene.height;
  if (alike && near.some(({ id }) => id === left.id)) own && bringIntoView(middle(own));
  else if (camera) hold([camera.x, camera.y], [0, 0], camera.scale);
  else frame();
}

/** Put a view on the screen. @param {View} view @param {Cue[] | null} cues Null for a view that was fetched whole. */
export function present(view, cues) {
  const before = /** @type {View | null} */ (state.view);
  // With nothing selected, the token in hand would change with the turn.
  if (before && fieldInUse()?.closest("[data-panel=sheet], #actions"))
    state.selected ??= actor()?.[0] ?? null;
  state.view = view;
  const { scene, tokens, walls } = view;
  layOut();
  if (!before) start();
  const group = state.group.filter((id) => tokens[id]?.yours);
  if (group.length < state.group.length) {
    state.selected = group.find((id) => id === state.selected) ?? group[0] ?? null;
    state.group = group.length > 1 ? group : [];
  }
  if (state.selected && !tokens[state.selected]) state.selected = null;
  if (state.selectedWall && !walls[state.selectedWall]) state.selectedWall = null;
  const stayed = before?.scene.id === scene.id;
  if (!before) frame();
  else if (!stayed) changeScene(before);
  if (stayed && !isGM()) followNewHero(before);
  followTurn(before);
  if (stayed && !isGM() && !state.revealing) {
    followFight(before, cues ?? []);
    followMoved(before);
  }
  if (offer && !offer.stands()) withdraw();
  if (stayed && cues) animate(before, cues);
  page.presented?.(before, cues ?? []);
}

/** @param {View} view @param {Patch | null} patch Null for a view that was fetched whole. */
export const receive = (view, patch) =>
  ruleKit.receive ? ruleKit.receive(view, patch) : present(view, patch?.cues ?? null);
