// The replay's page: the table's screen, fed from the past, with controls to play, step, scrub and rewind.
/** @import {Recording, Stretch} from "./core/recording.js" */
import "./core/double_click.js";
import { followable, rig } from "./core/camera.js";
import { byId, countOf, find } from "./core/dom.js";
import { fetchRecording, lastShown } from "./core/recording.js";
import { call, moments } from "./core/server.js";
import { changed, state } from "./core/state.js";
import { stopEffects } from "./draw/effects.js";
import { followAction } from "./hud/auto_camera.js";
import { page, receive } from "./screen.js";
import { loadRuleKit, ruleKit } from "./ui/kits.js";
import { toast } from "./ui/notices.js";

// A step with something to watch or read, and one without.
const [EVENT_MS, QUIET_MS, POLL_MS] = [1700, 500, 200];

const slider = find("#scrub", HTMLInputElement);
const speed = find("#speed", HTMLSelectElement);
/** @type {Recording} */
let recording;
let [scene, index, timer] = ["", 0, 0];

const atEnd = () => index === recording.frames.length - 1;
const turnNow = () => recording.turns.findLast((turn) => turn.index <= index);

function showPlace() {
  const label = state.view.turn ? (turnNow()?.label ?? state.view.turn.title) : "No fight on";
  const place = `${label} · step ${index} of ${recording.frames.length - 1}`;
  byId("moment").textContent =
    recording.cut && atEnd() ? `${place} · The rest is too long to show at once` : place;
  Object.assign(slider, { value: index, ariaValueText: place });
  byId("play").ariaLabel = timer ? "Pause" : "Play";
  document.getElementById("rewind")?.toggleAttribute("disabled", !state.view.turn || !turnNow());
}

/** The next step is played. Any other is jumped to. @param {number} to */
async function show(to, played = false) {
  index = Math.max(0, Math.min(recording.frames.length - 1, to));
  const { view, patch, pictured } = recording.frames[index];
  if (view.scene.backdrop) moments.set(view.scene.backdrop.picture, { at: `${pictured}`, scene });
  ruleKit.skip?.(!played);
  if (!played) {
    stopEffects();
    state.motions.clear();
  }
  await receive(view, played ? patch : null);
  changed();
  showPlace();
}

function pause() {
  clearTimeout(timer);
  timer = 0;
}

/** @param {number} delay */
function playOn(delay) {
  const own = setTimeout(async () => {
    if (state.revealing) return playOn(POLL_MS);
    await show(index + 1, true);
    if (timer !== own) return;
    const { patch } = recording.frames[index];
    if (atEnd()) pause();
    else playOn((patch?.cues.length || patch?.log.length ? EVENT_MS : QUIET_MS) / Number(speed.value));
    showPlace();
  }, delay);
  timer = own;
}

async function togglePlay() {
  if (timer) pause();
  else {
    if (atEnd()) await show(0);
    playOn(QUIET_MS);
  }
  showPlace();
}

/** @param {() => number} to */
const jump =
  (to, played = false) =>
  () => {
    pause();
    if (to() !== index) show(to(), played && !atEnd());
    else showPlace();
  };

/** Any moment of a turn stands for its start. */
async function rewind() {
  pause();
  const turn = turnNow();
  if (!turn) return;
  await show(turn.index);
  const moment = { at: `${turn.seq}`, scene: state.view.scene.id };
  const trial = await call("losses", moment);
  if (trial.error) return toast(trial.error.message);
  const { losses } = trial.result;
  const question = [
    `Rewind the table to the start of “${turn.label}”, for everyone?`,
    losses.length > 0 && `Besides the play since then, this goes too.\n${losses.join("\n")}`,
    "Notes, portraits and new heroes stay. Undo takes the rewind back.",
  ];
  if (!confirm(question.filter(Boolean).join("\n\n"))) return;
  const { error } = await call("rewind", moment, "POST");
  if (error) toast(error.message);
  else byId("back").click();
}

/** @param {Recording} next @param {string} watched The scene that the GM is shown. @param {boolean} plays */
async function load(next, watched, plays) {
  pause();
  [recording, scene] = [next, watched];
  for (const [picture, seq] of lastShown(recording)) moments.set(picture, { at: `${seq}`, scene });
  slider.max = `${recording.frames.length - 1}`;
  byId("marks").replaceChildren(...recording.turns.map((turn) => new Option("", `${turn.index}`)));
  byId("transport").hidden = false;
  await show(plays ? 0 : recording.frames.length - 1);
  if (plays) togglePlay();
}

function prepare() {
  const controls = {
    play: togglePlay,
    "step-back": jump(() => index - 1),
    "step-on": jump(() => index + 1, true),
    "turn-back": jump(() => recording.turns.findLast((turn) => turn.index < index)?.index ?? 0),
    "turn-on": jump(
      () => recording.turns.find((turn) => turn.index > index)?.index ?? recording.frames.length - 1,
    ),
    rewind,
  };
  for (const [id, use] of Object.entries(controls))
    document.getElementById(id)?.addEventListener("click", use);
  slider.oninput = jump(() => slider.valueAsNumber);
  /** @type {Record<string, () => void>} */
  const keys = {
    " ": togglePlay,
    ArrowLeft: controls["step-back"],
    ArrowRight: controls["step-on"],
    ",": controls["turn-back"],
    ".": controls["turn-on"],
  };
  // Before the mat's own keys. A control that has the focus keeps those that work it.
  document.body.addEventListener("keydown", (event) => {
    const own = event.key === " " ? "button, input, select, dialog" : "input, select, [data-panel], dialog";
    const taken = event.altKey || (event.target instanceof Element && event.target.closest(own));
    if (!recording || !keys[event.key] || taken) return;
    event.preventDefault();
    event.stopPropagation();
    keys[event.key]();
  });
}

const EARLIER = "earlier";
const ASK_EVERY_MS = 5000;
const choice = find("#fights", HTMLSelectElement);
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
/** By the value of its option. @type {Map<string, Stretch>} */
const stretches = new Map();

/** @param {string} text */
function tell(text) {
  Object.assign(byId("no-recording"), { textContent: text, hidden: !text });
}

/** @param {string} label @param {Stretch} stretch */
function offer(label, stretch) {
  const value = `${stretches.size}`;
  stretches.set(value, stretch);
  choice.append(new Option(label, value));
  choice.hidden = false;
}

/** @param {string} before */
async function listFights(before = "") {
  const { result, error } = await call("fights", { before });
  if (error) return tell(error.message);
  for (const { name, rounds, over, at, first, last, scene } of result.fights) {
    const length = over ? countOf(rounds, "round") : "under way";
    offer(`${name} · ${when.format(new Date(at))} · ${length}`, { first, last, scene });
  }
  if (result.earlier) choice.append(new Option("Earlier fights…", `${EARLIER} ${result.earlier}`));
  if (!stretches.size) tell("There is no fight to replay yet.");
}

async function choose(plays = false) {
  if (choice.value.startsWith(EARLIER)) {
    const [before, count] = [choice.value.split(" ")[1], stretches.size];
    choice.selectedOptions[0].remove();
    await listFights(before);
    choice.value = `${count}`;
  }
  const stretch = stretches.get(choice.value);
  if (!stretch) return;
  tell("Fetching the fight…");
  const { recording, error } = await fetchRecording(stretch);
  if (stretch !== stretches.get(choice.value)) return;
  tell(error?.message ?? "");
  if (recording) await load(recording, stretch.scene ?? "", plays);
}

/** The fight may be going on meanwhile. */
async function askWhoseMove() {
  const { result } = await call("waiting");
  byId("back").classList.toggle("primary", Boolean(result?.asked));
  find("#back span", HTMLElement).textContent = result?.asked ? "Back: your move" : "Back to the table";
}

state.link = "past";
askWhoseMove();
setInterval(() => document.hidden || askWhoseMove(), ASK_EVERY_MS);
rig.roams = false;
page.presented = (before, cues) => followAction(before, cues, followable());
await loadRuleKit();
prepare();
choice.onchange = () => choose();
const since = Number(new URLSearchParams(location.hash.slice(1)).get("since"));
if (since) offer("Since you left", { first: since });
await listFights();
await choose(since > 0);
