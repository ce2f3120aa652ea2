// Sending a command, and what follows a refusal: its reason, and the offer to do it anyway.
/** @import {Pen, Refusal, Request} from "../core/types.js" */
import { button } from "../core/dom.js";
import { send } from "../core/link.js";
import { isGM, state } from "../core/state.js";
import { propose, toast } from "./notices.js";

const STUCK = ["conflict", "occupied"];

/** A button of an offer, which its key presses wherever it is. @param {string} label @param {string} key @param {() => void} use */
export function keyedButton(label, key, use) {
  const control = button(label, use, { className: "keyed", title: `${label} (${key})` });
  control.setAttribute("aria-keyshortcuts", key);
  return control;
}

/** @param {() => void} again */
export const anywayButton = (again) => keyedButton("Do it anyway", "Y", again);

/** What an offer was made about. Talk, and what other tokens do meanwhile, is no part of it. @param {Record<string, unknown>} command */
function circumstances({ token, tokens, target, on, prompt }) {
  const { view } = state;
  const places = [token, tokens, target, on].flat().map((id) => view.tokens[`${id}`]?.at);
  const turn = [view.turn?.round, view.turn?.slot, view.turn?.token];
  return JSON.stringify([view.scene.id, view.table.referee, turn, places, `${prompt}` in view.prompts]);
}

/**
 * Say why, and where a rule may be bent offer to go ahead.
 * @param {Refusal} refusal
 * @param {Record<string, unknown>} command What was refused, or those of its fields that name tokens.
 * @param {() => void} again Does the same with `anyway`.
 * @param {{others?: HTMLButtonElement[], draw?(pen: Pen): void}} more Other ways out, and a mark on the mat.
 */
export function refuse({ message, anyway }, command, again, { others = [], draw } = {}) {
  const choices = anyway ? [anywayButton(again), ...others] : others;
  if (!choices.length) return toast(message);
  const then = circumstances(command);
  propose(message, choices, { stands: () => circumstances(command) === then, draw });
}

/**
 * Send a command, and show why if it is refused.
 * @param {Request} command
 * @param {(result: any) => void} [done] Called once it is carried out, at once or by "Do it anyway".
 */
export async function act(command, done) {
  const reply = await send(command);
  const { error } = reply;
  const stuck = command.type === "undo" && isGM() && STUCK.includes(error?.code ?? "");
  const skip = stuck && keyedButton("Skip this step", "K", () => act({ ...command, skip: true }));
  const again = () => act({ ...command, anyway: true }, done);
  if (error) refuse(error, command, again, { others: skip ? [skip] : [] });
  else done?.(reply.result);
  return reply;
}
