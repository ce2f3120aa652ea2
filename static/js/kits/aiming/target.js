// Choosing a target: range, cover and odds show on the mat and on a card, before anything is committed.
/** @import {Button, Cell, Input, Point, Preview, Spot, Token, Tool} from "../../core/types.js" */
import { holds } from "../../core/boxes.js";
import { bringIntoView, canvas, contain, isTappable, screenBox } from "../../core/camera.js";
import { centre, clamped, distance, middle, onMap, same } from "../../core/grid.js";
import { gesture, latestOnly } from "../../core/link.js";
import { radiusOf, stackedWith } from "../../core/stacks.js";
import { changed, state, whenNew } from "../../core/state.js";
import { drawBlast } from "../../draw/areas.js";
import { label, TONES } from "../../draw/labels.js";
import { disc, stroke, strokeOutline } from "../../draw/pen.js";
import { markCover } from "../../draw/token_marks.js";
import { frameArea } from "../../hud/follow.js";
import { situation, unseenChanges } from "../../tools/bar.js";
import { fixtureAt, tokenAt } from "../../tools/picking.js";
import { Click, forKeys, useTool } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";
import { chosenIn, fieldsFor } from "./card_inputs.js";
import { cornerAt } from "./corners.js";
import { showCard } from "./target_card.js";

/** @typedef {{target?: string, to?: Cell, centre?: Cell, toward?: Cell, altitude_ft?: number}} Mark What is aimed at, as fields of the command. */

/**
 * @typedef {object} Aiming
 * @property {Button} action
 * @property {string} token
 * @property {Mark | null} mark
 * @property {boolean} held
 * @property {Record<string, string>} typed
 * @property {string[]} picked The targets, of an action that takes several.
 * @property {Cell | null} start Of a line.
 * @property {Spot} [cursor] The keyboard's.
 * @property {boolean} [shared] The table is being shown it.
 */

/** @type {Aiming | null} */
let aiming = null;
/** @type {Preview | null} */
let preview = null;
const askPreview = latestOnly();
let asked = 0;
let committing = false;

// Choices can change which choices there are, but not for ever.
const MOST_REVISIONS = 3;
// Cells. A screen that took in a foe further off would have tokens too small to tap.
const FAR = 16;
// Cells within which two tokens fit on a phone, and the pixels that its banner and its bar cover.
const [BESIDE, COVERED] = [5, /** @type {const} */ ([60, 110])];
const AT_THE_MAT = ["cell", "corner", "line"];
const BLANK = { headline: "", note: "", rows: [], inputs: [], refusal: null };

/** @param {unknown} a @param {unknown} b */
const alike = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {{token: string, action: Button}} subject */
function startTargeting({ token, action }) {
  state.aimed = action;
  aiming = { action, token, mark: null, held: false, typed: {}, picked: [], start: null };
  const { target } = action.command;
  if (action.needs === "card") point({}, true);
  else point(typeof target === "string" ? { target } : null, Boolean(target));
  if (typeof target === "string" && state.view.tokens[target])
    bringIntoView(middle(state.view.tokens[target]));
  else if (action.needs !== "card") showSomeFoe(state.view.tokens[token]);
}

/** A phone shows a few cells, and there may be nobody on them to aim at. @param {Token} own */
function showSomeFoe(own) {
  const from = middle(own);
  const foes = Object.values(state.view.tokens)
    .filter(({ side, health, thing }) => side !== own.side && health !== "down" && !thing)
    .map((foe) => middle(foe))
    .sort((a, b) => distance(from, a) - distance(from, b));
  if (foes.length && distance(from, foes[0]) < FAR && !foes.some(isTappable))
    contain([from, foes[0]], 2, state.camera.scale);
}

/** @param {string} id */
const thing = (id) => state.view.tokens[id] ?? state.view.fixtures[id];

const mostTargets = () => preview?.most_targets ?? 1;

const isAtTheMat = () => AT_THE_MAT.includes(aiming?.action.needs ?? "");

/** Darts that have been given nobody go round those chosen again. @param {string[]} picked */
function targetsOf(picked) {
  const length = preview?.repeats ? mostTargets() : Math.min(picked.length, mostTargets());
  return Array.from({ length }, (_, index) => picked[index % picked.length]);
}

/** @param {Aiming} aim @param {Input[]} inputs @param {Record<string, string>} values */
function commandOf({ action, token, mark, picked }, inputs, values) {
  const aimed = picked.length > 1 ? { targets: targetsOf(picked) } : mark;
  return { ...action.command, ...aimed, ...fieldsFor(inputs, values), token };
}

/** Others see an area as it is aimed, where the rules allow. @param {Aiming} aim @param {Record<string, unknown> | null} [fields] */
function share(aim, fields) {
  if (fields || aim.shared) gesture(fields ? { ...fields, type: "aim" } : { type: "rest" });
  aim.shared = Boolean(fields);
}

/** @param {Input[]} inputs Those whose values to send. */
function ask(inputs, revisions = 0) {
  const aim = aiming;
  if (!aim?.mark) return;
  const [number, values] = [++asked, chosenIn(inputs, aim.typed)];
  const [command, most] = [commandOf(aim, inputs, values), mostTargets()];
  askPreview({ type: "preview", command }, ({ result, error }) => {
    if (number !== asked) return;
    if (result && revisions < MOST_REVISIONS) {
      const due = chosenIn(result.inputs, aim.typed);
      const understood = !inputs.length && !result.refusal && alike(due, chosenIn(result.inputs, {}));
      if (!understood && !alike(due, values)) return ask(result.inputs, revisions + 1);
    }
    // The form outlasts a refused query, since what was typed into it may be the cause.
    preview = result ?? { ...(preview ?? BLANK), refusal: error };
    // Another slot may take another number of targets.
    if (aim.picked.length > 1 && mostTargets() !== most) return ask(preview?.inputs ?? [], revisions + 1);
    share(aim, result?.area?.aim);
    changed();
  });
}

/** The choices may be others by now, so none is sent until the server has listed them. */
function update() {
  if (aiming && !state.view.tokens[aiming.token]?.yours) useTool("select");
  else if (aiming?.picked.some((id) => !thing(id))) unpick();
  else if (aiming?.mark?.target && !thing(aiming.mark.target)) point(null, false);
  else ask([]);
}

/** @param {Mark | null} mark @param {boolean} held */
function point(mark, held) {
  if (!aiming) return;
  aiming.held = held;
  if (!alike(aiming.mark, mark)) {
    aiming.mark = mark;
    aiming.picked = [];
    // An area that blinked at each step could not be followed.
    if (!(mark && isAtTheMat())) preview = null;
    asked++;
    update();
  }
  changed();
}

function unpick() {
  point(null, false);
}

/** One more of several. With all chosen, it takes the place of the first. @param {string} id */
function pickAlso(id) {
  if (!aiming) return;
  const { picked } = aiming;
  const drops = picked.includes(id) && !preview?.repeats;
  const now = drops ? picked.filter((each) => each !== id) : [...picked, id].slice(-mostTargets());
  if (!now.length) return unpick();
  Object.assign(aiming, { picked: now, mark: { target: now[0] }, held: true });
  ask(preview?.inputs ?? []);
  changed();
}

/** @param {Spot} spot @returns {Mark | null} */
function placeAt(spot) {
  const { action, start } = aiming ?? {};
  const cell = action?.needs === "corner" ? cornerAt(spot) : clamped(spot.cell);
  if (action?.needs === "line") return start && !same(start, cell) ? { centre: start, toward: cell } : null;
  const { altitude_ft } = state.view.tokens[tokenAt(spot) ?? ""] ?? {};
  return action?.needs === "corner" && altitude_ft ? { centre: cell, altitude_ft } : { centre: cell };
}

/** @param {Spot} spot */
function press(spot) {
  if (!aiming || aiming.action.needs === "card") return;
  if (aiming.action.needs === "line" && (!aiming.start || aiming.held) && !isHeldAt(spot)) {
    aiming.start = clamped(spot.cell);
    return point(null, false);
  }
  const mark = markAt(spot);
  const { picked } = aiming;
  if (picked.length && mostTargets() > 1) {
    if (picked.length >= mostTargets() && picked.at(-1) === mark?.target) commit();
    else if (mark?.target) pickAlso(mark.target);
  } else if (isHeldAt(spot) && mostTargets() === 1) commit();
  else {
    point(mark, mark !== null);
    if (mark?.target) aiming.picked = [mark.target];
    changed();
  }
}

/** @param {Spot} spot */
const isHeldAt = (spot) => Boolean(aiming?.held && aiming.mark && alike(aiming.mark, markAt(spot)));

/** @param {Spot} spot @returns {Mark | null} */
function markAt(spot) {
  if (isAtTheMat()) return placeAt(spot);
  const anywhere = aiming?.action.needs === "place";
  const target = tokenAt(spot) ?? (anywhere ? undefined : fixtureAt(spot));
  if (target) return { target };
  return anywhere && onMap(spot.cell) ? { to: spot.cell } : null;
}

async function commit(anyway = false) {
  const aim = aiming;
  // A second press must not spend a second action.
  if (!aim || committing) return;
  committing = true;
  const inputs = preview?.inputs ?? [];
  const values = { ...chosenIn(inputs, aim.typed), rolled: aim.typed.rolled ?? "" };
  await act(
    { ...commandOf(aim, inputs, values), ...(anyway && { anyway }) },
    () => aiming === aim && useTool("select"),
  );
  committing = false;
}

/** Who last acted on the card, and on whom. @type {string[]} */
let parties = [];
/** Pixels to a cell, before the camera drew back to show an area. */
let ownScale = 0;

/** A phone's mat grows as the card goes, which would leave them at its top edge, under the banner. */
function showParties() {
  const points = parties.flatMap((id) => (state.view.tokens[id] ? [middle(state.view.tokens[id])] : []));
  const near = points.filter((point) => distance(point, points[0]) < BESIDE);
  contain(near, 1.5, ownScale || state.camera.scale, ...COVERED);
}

function card() {
  const height = canvas.clientHeight;
  const { target, to, centre: place } = aiming?.mark ?? {};
  const subject = target ? (thing(target)?.name ?? "") : to ? "That place" : "";
  const others = aiming?.held && state.view.tokens[target ?? ""] ? stackedWith(target ?? "") : [];
  showCard(aiming && { ...aiming, subject, others, preview }, {
    revise: () => ask(preview?.inputs ?? []),
    commit,
    close: () => useTool("select"),
    aimAt: (id) => (aiming?.picked.length && mostTargets() > 1 ? pickAlso(id) : point({ target: id }, true)),
    unpick,
  });
  if (aiming) parties = [target ?? "", aiming.token];
  else if (canvas.clientHeight > height) showParties();
  if (!aiming) ownScale = 0;
  // On a phone the card takes room from the mat.
  if (aiming?.held && preview?.area) {
    ownScale ||= state.camera.scale;
    frameArea(preview.area.cells, ownScale);
  }
  const aimed = state.view.tokens[target ?? ""];
  const cell = to ?? place;
  const at = aimed ? middle(aimed) : cell && centre(cell);
  if (at && aiming?.held && !holds(screenBox(), at)) contain([at], 1.5, state.camera.scale);
}

export function prepareTargeting() {
  whenNew(() => [...situation(), unseenChanges()], update);
  whenNew(() => [aiming, preview, aiming?.held, aiming?.picked], card);
}

/** @param {CanvasRenderingContext2D} pen @param {string} id @param {string} colour @returns {Point} Its top. */
function ring(pen, id, colour) {
  const token = state.view.tokens[id];
  const [x, y] = middle(token);
  disc(pen, [x, y], radiusOf(token) + 0.13, null, colour, 0.08);
  return [x, y - radiusOf(token) - 0.15];
}

/** @type {Tool} */
export const target = {
  open: startTargeting,
  hint() {
    if (aiming?.action.needs === "card") return `Confirm it on its card${forKeys(" · Esc cancels")}`;
    if (aiming?.held && preview?.refusal)
      return `Pick another target${preview.refusal.anyway ? ", or do it anyway" : ""}${forKeys(" · Esc cancels")}`;
    const verb = aiming?.action.dice ? "roll" : "confirm";
    const byKeys = document.body.matches(".by-keys");
    if (aiming?.action.needs === "line" && !aiming.held) {
      const where = aiming.start ? "where it points" : "where it starts";
      return byKeys ? `Arrows and then Space pick ${where}` : `${Click} ${where}`;
    }
    if (isAtTheMat() && byKeys) return `Arrows aim it · Enter to ${verb} · Esc cancels`;
    if (isAtTheMat() && !aiming?.held) return `${Click} where it is aimed${forKeys(" · Esc cancels")}`;
    if (aiming?.held && aiming.picked.length < mostTargets() && mostTargets() > 1)
      return `${byKeys ? "Space adds" : Click} another target, or confirm it on its card`;
    if (byKeys) return `. and , pick a target · Enter to ${verb} · Esc cancels`;
    if (aiming?.held) return `${Click} it again to ${verb}${forKeys(" · Esc cancels")}`;
    return `${Click} a target${aiming?.action.needs === "place" ? " or a place" : ""}${forKeys(" · Esc cancels")}`;
  },
  down: () => false,
  move(spot) {
    if (!aiming?.held) point(markAt(spot), false);
  },
  rest(spot) {
    if (!aiming) return;
    const mark = markAt(spot);
    aiming.cursor = spot;
    const picking = aiming.picked.length && mostTargets() > 1;
    if (aiming.action.needs !== "card" && !picking) point(mark, mark !== null);
  },
  tap: press,
  waypoint() {
    const spot = aiming?.cursor;
    if (!spot || !(mostTargets() > 1 || aiming?.action.needs === "line")) return false;
    press(spot);
    return true;
  },
  cancel() {
    if (aiming) share(aiming, null);
    aiming = preview = state.aimed = null;
    asked++;
    return false;
  },
  draw(pen) {
    const { tokens, fixtures } = state.view;
    if (aiming?.start) strokeOutline(pen, [aiming.start], TONES.fire, 0.08);
    if (!aiming?.mark || !preview) return;
    const tone = preview.refusal ? "bad" : "good";
    const { area } = preview;
    if (area) drawBlast(pen, area);
    for (const id of Object.keys(preview.tokens ?? {}))
      if (tokens[id]) ring(pen, id, TONES[area ? "fire" : tone]);
    for (const [id, cover] of Object.entries(preview.covers ?? {})) markCover(id, cover);
    if (area) {
      disc(pen, area.origin, 0.11, TONES.fire, "#fff", 0.03);
      return label([area.origin[0], area.origin[1] - 0.2], preview.refusal?.message ?? "", tone);
    }
    const { target = "", to = aiming.mark.centre } = aiming.mark;
    const cells = to ? [to] : (fixtures[target]?.cells ?? []);
    if (!tokens[target] && !cells.length) return;
    const at = tokens[target] ? middle(tokens[target]) : centre(cells[0]);
    stroke(pen, [[middle(tokens[aiming.token]), at]], TONES[tone], 0.06, [0.16, 0.14]);
    if (cells.length) strokeOutline(pen, cells, TONES[tone], 0.08);
    /** @type {Point} */
    const top = tokens[target] ? ring(pen, target, TONES[tone]) : [at[0], at[1] - 0.5];
    label(top, preview.refusal?.message ?? preview.headline, tone);
    // Cover is a shield here, and the card has the words.
    if (!(preview.refusal || (preview.covers?.[target] && preview.note.includes("cover"))))
      label(top, preview.note);
  },
};
