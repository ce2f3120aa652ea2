/** @import {Patch, View} from "./types.js" */
import { bringIntoView, fit, hold, screenCentre } from "./camera.js";
import { animate } from "./draw/cues.js";
import { ping } from "./draw/effects.js";
import { startDrawing } from "./draw/frame.js";
import { middle } from "./grid.js";
import { showActions } from "./hud/actions.js";
import { showBanner } from "./hud/banner.js";
import { showHeader } from "./hud/header.js";
import { showLog } from "./hud/log.js";
import { showPanels } from "./hud/panels.js";
import { showPrompts } from "./hud/prompts.js";
import { showRail } from "./hud/rail.js";
import { watchKeys } from "./keys.js";
import { connect } from "./link.js";
import { watchPointers } from "./pointer.js";
import { actor, state } from "./state.js";
import { prepareTools } from "./tools/index.js";

// Below this many pixels to a cell, a first look starts on your own token, not the whole map.
const COMFORTABLE = 24;

function start() {
  for (const show of [showHeader, showRail, showBanner, showActions, showLog, showPanels, showPrompts])
    show();
  prepareTools();
  startDrawing();
  watchPointers();
  watchKeys();
}

function frame() {
  fit();
  const own = actor();
  if (own && state.camera.scale < COMFORTABLE) hold(middle(own[1]), screenCentre(), 40);
}

/** @param {View | null} before @param {Patch | null} patch */
function view(before, patch) {
  const { scene, tokens, walls, turn } = state.view;
  if (!before) start();
  if (state.selected && !tokens[state.selected]) state.selected = null;
  if (state.selectedWall && !walls[state.selectedWall]) state.selectedWall = null;
  if (before?.scene.id !== scene.id) frame();
  const newTurn = before?.turn?.slot !== turn?.slot || before?.turn?.round !== turn?.round;
  if (newTurn && turn?.token && tokens[turn.token].yours) {
    state.selected = turn.token;
    if (before) bringIntoView(middle(tokens[turn.token]));
  }
  if (before && patch) animate(before, patch.cues);
}

connect({ view, ping: ({ point, seat }) => ping(point, seat) });
