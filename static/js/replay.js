// The replay's page: the table's screen, fed from the past and not from the socket.
/** @import {Stretch} from "./core/recording.js" */
import "./core/double_click.js";
import { followable, rig } from "./core/camera.js";
import { byId, countOf, find } from "./core/dom.js";
import { fetchRecording } from "./core/recording.js";
import { call } from "./core/server.js";
import { state } from "./core/state.js";
import { followAction } from "./hud/auto_camera.js";
import { load, prepare } from "./replay_controls.js";
import { page } from "./screen.js";
import { loadRuleKit } from "./ui/kits.js";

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
