// A reveal that this tab was offline for, or was reloaded in, plays when the tab is back.
/** @import {Patch, View} from "./types.js" */
import { cards } from "./kits.js";
import { receive } from "./screen.js";
import { state, whenNew } from "./state.js";

// After more commands than this, it is a matter for "Since you left".
const RECENT = 30;

/** @param {View} view */
const shelfOf = ({ you }) => `watched ${you.seat}`;

/** While cards play, the view on the screen is still the one from before them. */
export function noteWatched() {
  whenNew(
    () => [state.view.seq],
    () => sessionStorage.setItem(shelfOf(state.view), `${state.view.seq}`),
  );
}

/** @param {View} view @param {Patch | null} patch Null for a view that was fetched whole. */
export async function catchUpOnReveal(view, patch) {
  const watched = patch ? 0 : Number(sessionStorage.getItem(shelfOf(view)));
  if (!watched || watched >= view.seq || !view.log.some((line) => "beat" in line)) return;
  const { fetchReel } = await import("./replay/reel.js");
  const { reel } = await fetchReel({ first: Math.max(watched, view.seq - RECENT), last: view.seq });
  const frames = reel?.frames ?? [];
  const index = frames.findLastIndex((frame) => frame.patch?.cues.some(({ kind }) => kind === "cards"));
  const [before, after] = [frames[index - 1], frames[index]];
  const kit = after?.patch && (await cards.load());
  if (!kit || !after.patch || state.revealing) return;
  // The kit takes the screen over with the first view that comes after it.
  await receive(state.view, null);
  kit.playMissed(before.view, after.view, after.patch);
}
