// The notices: whose move it is, with the tab's title and the chime, and what holds everywhere.
import { byId, countOf, el, find, quiet } from "../core/dom.js";
import { anywhere, isGM, isOn, isWatching, plays, state, whenNew } from "../core/state.js";
import { asksMe } from "../tools/prompt.js";
import { announce } from "../ui/notices.js";
import { groupName } from "./header.js";
import { tellOfMove, watchNotifications } from "./notifications.js";
import { listOf, waitingFor } from "./prompts.js";

/** @typedef {[text: string, tone: "yours" | "trouble" | "plain", about?: "side" | "turn"]} News */

/** Any of several may go next. @param {string[]} up @returns {News} */
function sideNews(up) {
  const mine = up.filter(plays);
  const waitedFor = (mine.length ? mine : up).map((id) => anywhere(id).name);
  const names = listOf(waitedFor, "disjunction");
  if (!mine.length) return [`Waiting for ${names}`, "plain"];
  const who = mine.length > 2 ? "each of them, in any order" : `${names} when ready`;
  return [`Your side’s turn: act with ${who}`, "yours", "side"];
}

/** @returns {News} */
function news() {
  const { turn, tokens, seats, table } = state.view;
  if (state.link === "gone") return ["This seat is no longer at the table", "trouble"];
  if (state.link === "crowded") return ["This seat is open on too many screens. Close one.", "trouble"];
  if (state.link === "down") {
    const unsent = state.unsent.length ? ` ${countOf(state.unsent.length, "change")} not sent yet` : "";
    return [`${state.unavailable || "Connection lost. Reconnecting…"}${unsent}`, "trouble"];
  }
  if (table.paused) return ["The table is paused", "trouble"];
  const prompts = Object.values(state.view.prompts);
  const mine = prompts.find(asksMe);
  if (mine?.editor && !mine.for_gm) return [`Your ${mine.kind}: ${tokens[mine.token].name}`, "yours"];
  if (mine) return [`Your answer: ${tokens[mine.token].name}`, "yours"];
  const asked = !isWatching() && Object.values(state.view.elsewhere).find((token) => token.asked);
  if (asked) return [`Your answer: ${asked.name}, on another floor`, "yours"];
  if (Object.keys(state.view.pending).length) return [waitingFor(prompts), "plain"];
  const climber = Object.values(tokens).find((token) => token.climbing);
  if (climber && isGM() && !isWatching()) return [`Your ruling: ${climber.name}’s climb`, "yours"];
  if (climber) return [`Waiting for the GM to rule on ${climber.name}’s climb`, "plain"];
  const blind = state.view.scene.fog !== "off" && !Object.keys(state.view.explored).length;
  if (blind && !isGM() && !turn) return ["Nothing is in sight yet", "plain"];
  if (!turn || state.revealing) return ["", "plain"];
  if (!turn.token && turn.up.length > 1) return sideNews(turn.up);
  const id = turn.token ?? turn.up[0];
  if (!id) return ["Waiting for the GM", "plain"];
  // Those that share an initiative are all up at once.
  const acting = turn.up.includes(id) ? turn.up : [id];
  const own = acting.filter(plays);
  const [token, name] = [anywhere(id), groupName((own.length ? own : acting).map(anywhere))];
  const where = own.some((each) => tokens[each]) ? "" : ", on another floor";
  if (own.length) return [`Your turn: ${name}${where}`, "yours", "turn"];
  if (isWatching()) return [acting.length > 1 ? `Turn: ${name}` : `${name}’s turn`, "plain"];
  const player = token.everyone
    ? "anyone"
    : listOf(
        token.players.flatMap((seat) => seats[seat]?.name ?? []),
        "disjunction",
      ) || "GM";
  return [`Waiting for ${name}${player === name ? "" : ` (${player})`}`, "plain"];
}

/** @type {AudioContext | undefined} */
let audio;

export function chime() {
  audio ??= new AudioContext();
  for (const [index, frequency] of [660, 880].entries()) {
    const start = audio.currentTime + index * 0.13;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.6);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.6);
  }
}

/** A dropped connection does not end a move, and a side's turn is one move for all its tokens. */
function notify() {
  if (state.revealing || state.link === "down") return;
  const [text, tone, about] = news();
  tellOfMove(tone === "yours" ? text : "", `${about === "side" ? about : text} ${state.view.turn?.round}`);
}

export function showBanner() {
  const banner = byId("banner");
  let [invited, latest] = [false, ""];
  watchNotifications();
  whenNew(() => [state.view, state.link, state.revealing], notify);
  whenNew(
    () => [...news(), state.view.table.name, state.view.turn?.round],
    () => {
      const [text, tone, about] = news();
      // A reveal that is played again ends on the same news as before.
      const told = `${text} ${state.view.seq}`;
      if (!state.revealing && told !== latest) {
        announce(text);
        // Whoever takes up their side's turn has already heard it chime.
        if (tone === "yours" && !(invited && about) && latest && isOn("chime")) chime();
        [invited, latest] = [about === "side", told];
      }
      banner.hidden = !text;
      banner.textContent = text;
      banner.dataset.tone = tone;
      document.title = [tone === "yours" ? "▶ Your move" : text, state.view.table.name]
        .filter(Boolean)
        .join(" · ");
    },
  );
}

/** These have no cells to be drawn on. */
export function showSceneHazards() {
  whenNew(
    () => [state.view.fixtures],
    () => {
      const hazards = Object.values(state.view.fixtures).filter(({ cells }) => !cells.length);
      const lines = hazards.map(({ name, note, colour, hidden }) => {
        const about = [note, "whole scene", hidden && "hidden"].filter(Boolean).join(" · ");
        const line = el("p", {}, el("strong", {}, name), quiet(` · ${about}`));
        Object.assign(line.style, { borderColor: colour, borderStyle: hidden ? "dashed" : "solid" });
        return line;
      });
      byId("everywhere").replaceChildren(...lines);
    },
  );
}

/** For a screen whose seat or table is no more. */
export function showGone() {
  for (const open of document.querySelectorAll("dialog")) open.close();
  const notice = find("#gone", HTMLDialogElement);
  notice.oncancel = (event) => event.preventDefault();
  notice.showModal();
}
