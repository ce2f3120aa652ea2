// A stretch of the past, fetched whole so that scrubbing waits for nothing.
/** @import {Patch, View} from "./types.js" */

import { patched } from "./patch.js";
import { call } from "./server.js";

/** @typedef {{first: number, last?: number, scene?: string}} Stretch */
/** `pictured` is when the seat's knowledge of the map last changed. @typedef {{view: View, patch: Patch | null, pictured: number}} Frame */
/** @typedef {{frames: Frame[], turns: {index: number, label: string, seq: number}[], cut: boolean}} Recording */

// Of up to 500 commands each.
const MOST_PARTS = 20;

/** @param {Stretch} stretch @returns {Promise<{recording?: Recording, error?: import("./types.js").Refusal}>} */
export async function fetchRecording({ first, last, scene }) {
  /** @type {Recording} */
  const recording = { frames: [], turns: [], cut: false };
  const { frames } = recording;
  for (let part = 0, next = first; next && part < MOST_PARTS; part++) {
    const { result, error } = await call("steps", {
      first: `${next}`,
      last: `${last ?? ""}`,
      scene: scene ?? "",
    });
    if (error) return { error };
    if (!part) frames.push({ view: result.view, patch: null, pictured: result.view.seq });
    for (const patch of result.steps) {
      const before = frames[frames.length - 1];
      const view = patched(before.view, patch);
      const same = view.explored === before.view.explored && view.scene === before.view.scene;
      frames.push({ view, patch, pictured: same ? before.pictured : view.seq });
    }
    for (const turn of result.turns)
      recording.turns.push({ ...turn, index: frames.findLastIndex(({ view }) => view.seq <= turn.seq) });
    next = result.next;
    recording.cut = Boolean(next);
  }
  return { recording };
}

/** By token picture, the last moment that shows it. Most share one, which the server works out once. @param {Recording} recording */
export function lastShown({ frames }) {
  /** @type {Map<string, number>} */
  const seqs = new Map();
  for (const { view } of frames)
    for (const { picture } of [...Object.values(view.tokens), ...Object.values(view.props)])
      if (picture) seqs.set(picture, view.seq);
  return seqs;
}
