// Keeps track of how far this seat has looked on, to tell it what it missed when it returns.
import { call, LOOKING_AS } from "./core/server.js";
import { isSpectator, state, whenNew } from "./core/state.js";
import { missed } from "./kits/index.js";

// Any less is a glance at another window.
const AWAY_MS = 60_000;

export function watchAbsence() {
  if (isSpectator() || LOOKING_AS) return;
  // Also in this browser, since the server may be down when the page is put away.
  const storageKey = `seen ${state.view.you.seat}`;
  let [back, leftAt] = [true, 0];

  async function catchUp() {
    if (!back || state.link !== "up") return;
    back = false;
    const { result, error } = await call("absence", { seen: localStorage.getItem(storageKey) ?? "" });
    back = error?.code === "offline";
    if (result) (await missed.load())?.showMissed(result);
  }

  document.addEventListener("visibilitychange", () => {
    if (document.hidden) {
      leftAt = Date.now();
      localStorage.setItem(storageKey, `${state.view.seq}`);
      call("absence", { seen: `${state.view.seq}` }, "POST");
    } else {
      back ||= leftAt > 0 && Date.now() - leftAt > AWAY_MS;
      catchUp();
    }
  });
  whenNew(() => [state.link], catchUp);
}
