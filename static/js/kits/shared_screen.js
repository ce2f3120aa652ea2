// A spectator's screen, for a TV or a stream. Its settings stay in its browser.
/** @import {Cue, Point, View} from "../core/types.js" */

import { canvas, hold, rig, screenCentre, toMat } from "../core/camera.js";
import { byId, find } from "../core/dom.js";
import { state, whenNew } from "../core/state.js";
import { followAction, glideTo } from "../hud/auto_camera.js";
import { lineItem } from "../hud/log.js";
import { allReadable, holdsNumber } from "../ui/numbers.js";

const ROWS_SHOWN = 14;
const [IDLE_MS, LINE_MS] = [4000, 15_000];
// A blast has a line for each creature, so one action may take more than the usual room.
const [LINES, MOST_LINES] = [3, 8];
const STORAGE_KEY = "shared screen";

const dialog = find("#sharing", HTMLDialogElement);
const form = find("form.stack", HTMLFormElement, dialog);
/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
/** @type {[Point, Point] | null} */
let gmBox = null;

/** @param {View | null} before @param {Cue[]} cues */
export function follow(before, cues) {
  if (before && before.scene.id !== state.view.scene.id) gmBox = null;
  const wanted = Math.min(canvas.clientWidth, canvas.clientHeight) / ROWS_SHOWN;
  if (field("follow").value === "action") followAction(before, cues, wanted);
}

/** @param {[Point, Point]} box */
export function followGM(box) {
  gmBox = box;
  if (field("follow").value === "gm") glideTo(box);
}

function apply() {
  const lifeSize = field("scale").value === "life";
  const middle = toMat(screenCentre());
  if (holdsNumber(field("pixels"))) rig.scale = lifeSize ? Number(field("pixels").value) : 0;
  byId("life-size").hidden = !lifeSize;
  byId("sample").style.width = `${rig.scale}px`;
  document.body.classList.toggle("with-panels", field("panels").checked);
  hold(middle, screenCentre());
  if (gmBox) followGM(gmBox);
  follow(null, []);
}

/** A browser does not know how large its screen is, so it has to be told. */
function measure() {
  const perInch = Math.hypot(screen.width, screen.height) / Number(field("diagonal").value);
  if (Number.isFinite(perInch)) field("pixels").value = (perInch * Number(field("inches").value)).toFixed(1);
}

function showSettings() {
  for (const [name, value] of Object.entries(JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}")))
    Object.assign(field(name), name === "panels" ? { checked: true } : { value });
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = () => allReadable(form);
  form.oninput = ({ target }) => {
    if (target === field("diagonal") || target === field("inches")) measure();
    localStorage.setItem(STORAGE_KEY, JSON.stringify(Object.fromEntries(new FormData(form))));
    apply();
  };
  byId("share").onclick = () => dialog.showModal();
  byId("full-screen").hidden = !document.fullscreenEnabled;
  byId("full-screen").onclick = () => {
    dialog.close();
    document.documentElement.requestFullscreen();
  };
}

/** Miniatures stand on a screen that stays put, so a reload must not shift the map under them. */
function keepPlace() {
  const storageKey = () => `camera ${state.view.scene.id}`;
  const kept = JSON.parse(localStorage.getItem(storageKey()) ?? "null");
  if (kept && field("follow").value === "still") hold([kept.x, kept.y], [0, 0], kept.scale);
  addEventListener("pagehide", () => localStorage.setItem(storageKey(), JSON.stringify(state.camera)));
}

function hideWhenIdle() {
  let timer = 0;
  function stir() {
    document.body.classList.remove("idle");
    clearTimeout(timer);
    timer = setTimeout(() => document.body.classList.add("idle"), IDLE_MS);
  }
  for (const type of ["pointermove", "pointerdown", "keydown"]) addEventListener(type, stir);
  stir();
}

function showTicker() {
  const ticker = byId("ticker");
  let told = state.view.log;
  whenNew(
    () => [state.view.log],
    () => {
      const fresh = state.view.log.filter((line) => !told.some(({ id }) => id === line.id));
      told = state.view.log;
      if (!fresh.length) return;
      for (const item of fresh.slice(-MOST_LINES).map(lineItem)) {
        ticker.append(item);
        setTimeout(() => item.remove(), LINE_MS);
      }
      while (ticker.children.length > Math.max(LINES, Math.min(MOST_LINES, fresh.length)))
        ticker.firstChild?.remove();
    },
  );
}

/** Only a secure page may, and only while it is in sight. */
const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => null);

export function prepare() {
  rig.roams = false;
  showSettings();
  apply();
  keepPlace();
  hideWhenIdle();
  showTicker();
  stayAwake();
  document.addEventListener("visibilitychange", stayAwake);
}
