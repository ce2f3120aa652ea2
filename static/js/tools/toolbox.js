// The tools by name, the one in hand, and the words that their hints share.
/** @import {Button, Pen, Request, Spot, Tool} from "../core/types.js" */
import { changed, isWatching, select, state } from "../core/state.js";
import { act } from "../ui/act.js";
import { ruleKit } from "../ui/kits.js";
import { toast } from "../ui/notices.js";
import { tokenAt } from "./picking.js";

/** @type {Record<string, Tool | undefined>} */
const tools = {};
/** Has a missing tool added with its kit, and gives null if that cannot be had. @type {(name: string) => Promise<unknown>} */
let fetchRest;

/** @param {Record<string, Tool>} more @param {typeof fetchRest} rest */
export function addTools(more, rest = fetchRest) {
  Object.assign(tools, more);
  fetchRest = rest;
}

/** A spectator's: it pans, and picks a token to read about. @type {Tool} */
const onlooker = { hint: () => "", down: () => false, tap: (spot) => select(tokenAt(spot) ?? null) };

/** False while the tool in hand is on its way. */
export const hasTool = () => Boolean(tools[state.tool]);

/** @returns {Tool} */
export const tool = () =>
  isWatching() ? onlooker : (ruleKit.steering?.()?.tool ?? tools[state.tool] ?? onlooker);

/** @param {string} name */
export function useTool(name, showOptions = true) {
  if (!tools[name] && state.link !== "up") return toast("That tool comes when the connection is back.");
  tool().cancel?.();
  state.tool = name;
  state.showOptions = showOptions;
  state.selectedWall = null;
  if (!hasTool()) fetchRest(name).then(() => hasTool() || useTool("select"));
  changed();
}

/** Take a tool up for something that was picked elsewhere. @param {string} name @param {unknown} subject */
export async function openTool(name, subject) {
  if (!tools[name]) await fetchRest(name);
  tools[name]?.open?.(subject);
}

/** Aim one of a token's actions. The tool is in hand at once, so that it gets the presses that come before it does. @param {string} name @param {{token: string, action?: Button}} subject */
export async function aimWith(name, subject) {
  useTool(name, false);
  if (!tools[name] && state.tool === name) await fetchRest(name);
  if (state.tool === name) tools[name]?.open?.(subject);
}

/** A click of the tool in hand, with no pointer. @param {Spot} spot */
export function pressAt(spot) {
  const held = tool();
  if (held.down(spot)) held.up?.(spot);
  else held.tap?.(spot);
  changed();
}

/** The same, for a tool that has just been taken up and may be on its way. @param {Spot} spot */
export async function pressWhenReady(spot) {
  const name = state.tool;
  if (!hasTool()) await fetchRest(name);
  // After `aimWith`, which waits for the same kit.
  setTimeout(() => state.tool === name && name !== "select" && pressAt(spot));
}

/**
 * A listener that holds its events until the tool has come, so that a quick hand loses no stroke.
 * @template {Event} E
 * @param {(event: E) => void} listener
 * @returns {(event: E) => void}
 */
export const withTool = (listener) => (event) =>
  hasTool() ? listener(event) : fetchRest(state.tool).then((came) => came && listener(event));

/** @type {Set<(pen: Pen) => void>} */
const unanswered = new Set();

/** Send a stroke, and show it until the server answers. @param {Request} command @param {(pen: Pen) => void} draw */
export async function sendStroke(command, draw) {
  unanswered.add(draw);
  await act(command);
  unanswered.delete(draw);
  changed();
}

/** @param {Pen} pen */
export function drawTool(pen) {
  for (const draw of unanswered) draw(pen);
  tool().draw?.(pen);
}

// A finger has no keys, so its hints differ.
const BY_FINGER = matchMedia("(pointer: coarse)").matches;

/** @param {string} words @param {string} forFinger */
export const forKeys = (words, forFinger = "") => (BY_FINGER ? forFinger : words);

export const Click = forKeys("Click", "Tap");
export const click = Click.toLowerCase();
export const rightClick = forKeys("Space or right click", "A second finger");
