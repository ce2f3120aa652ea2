// The reveal's clock. While cards play, the screen is held back, and the true view waits here.
/** @import {Cue, Line, Patch, View} from "battlemat/sdk.js" */
/** @import {Script, Timed} from "./reveal_script.js" */
import { changed, middle, present, state, stopEffects, takeIn } from "battlemat/sdk.js";
import * as cards from "./reveal_cards.js";
import * as mat from "./reveal_mat.js";
import { isWalk, linesUpTo, scriptOf, viewAfter } from "./reveal_script.js";

// The cards turn over, are read, and then play. A beat lands a moment after it begins.
const [TURN_MS, READ_MS, BEAT_MS] = [350, 2000, 1700];

/** @type {View} */
let truth;
/** What is playing: the beat that has landed, and the cues that wait for the end.
 * @type {{script: Script, again: boolean, landed: number, played: Timed[], waiting: Cue[], chat: Line[], timers: number[]} | null} */
let run = null;

/** Every view from now on comes through `receive`. */
export function takeOver() {
  truth = state.view;
}

/** @param {View} view @param {Patch | null} patch */
export function receive(view, patch) {
  const stayed = truth.scene.id === view.scene.id;
  const script = stayed && patch && scriptOf(truth, view, patch);
  // A queue of exchanges would leave this screen ever further behind the others.
  if (script || !stayed) skip();
  if (!stayed) cards.putAway();
  truth = view;
  if (script) begin(script, false);
  else if (!run) catchUp(patch?.cues ?? null);
  else if (patch) {
    run.waiting.push(...patch.cues);
    run.chat.push(...patch.log.filter(({ kind }) => kind === "chat"));
    advance([]);
  }
}

/** @param {Cue[] | null} cues */
function catchUp(cues) {
  // The next action needs the room.
  if (Object.keys(truth.pending).length) cards.putAway();
  present(truth, cues);
}

/** @param {Timed[]} cues */
function advance(cues) {
  if (!run) return;
  const { script, again, landed, played, chat } = run;
  played.push(...cues);
  const log = again ? truth.log : [...script.before.log, ...linesUpTo(script, landed), ...chat];
  present(viewAfter(script, played, log), cues);
  changed();
}

/** @param {Script} script */
function watchFighters({ cast, hands, beats, cues }) {
  const involved = [...hands, ...cues]
    .map(({ token }) => token)
    .concat(beats.map(({ target }) => target ?? ""));
  const standing = involved.flatMap((id) => (cast[id] ? [middle(cast[id])] : []));
  const walking = cues
    .filter((cue) => isWalk(cue) && cast[cue.token])
    .flatMap(({ token, cells }) => cells.map((cell) => middle(cast[token], cell)));
  takeIn([...standing, ...walking], cards.box);
}

/** @param {Script} script @param {boolean} again */
function begin(script, again) {
  const waiting = again ? [] : script.cues.filter(({ beat }) => !beat);
  /** @type {NonNullable<typeof run>} */
  const own = { script, again, landed: 0, played: [], waiting, chat: [], timers: [] };
  // All are set at once: a background tab gets no frames, and slows a chain of timers to one a minute.
  /** @param {number} delay @param {() => void} step */
  const at = (delay, step) => own.timers.push(setTimeout(step, delay));
  run = own;
  state.revealing = true;
  advance([]);
  cards.deal(script, skip);
  at(TURN_MS, () => {
    cards.turnOver();
    watchFighters(script);
  });
  for (let number = 1; number <= script.length; number++) {
    const beats = script.beats.filter(({ beat }) => beat === number);
    const cues = script.cues.filter(({ beat }) => beat === number);
    const start = READ_MS + (number - 1) * BEAT_MS;
    at(start, () => {
      for (const beat of beats) {
        cards.begin(beat);
        mat.begin(beat, script);
      }
      advance(cues.filter(isWalk));
    });
    at(start + mat.LANDS_MS, () => {
      own.landed = number;
      advance(cues.filter((cue) => !isWalk(cue)));
      for (const beat of beats) {
        cards.land(beat);
        mat.land(beat);
      }
    });
  }
  at(READ_MS + script.length * BEAT_MS, end);
}

function end() {
  if (!run) return;
  const { script, waiting, timers } = run;
  timers.forEach(clearTimeout);
  run = null;
  state.revealing = false;
  cards.rest(script, () => begin(script, true));
  catchUp(waiting);
  changed();
}

/** Not over cards that are playing, nor once it has been taken back. @param {View} before @param {View} after @param {Patch} patch */
export function playMissed(before, after, patch) {
  const script = scriptOf(before, after, patch);
  const stands = !patch.log.some(({ id }) => truth.struck.includes(id));
  if (script && stands && !run && truth.scene.id === after.scene.id) begin(script, true);
}

/** Go straight to the true view. */
export function skip() {
  if (run) stopEffects();
  end();
}
