// The cards being written. They stay in this tab, and only this seat's queries carry them.
/** @import {Refusal} from "battlemat/sdk.js" */
/** @import {Action, Pick, Planner} from "./types.js" */
import { changed, latestOnly, refuse, state, whenNew } from "battlemat/sdk.js";

/**
 * @typedef {object} Draft
 * @property {string} key What it is kept under.
 * @property {string} token
 * @property {string | null} prompt Without one, the cards are saved for later by `command`.
 * @property {import("battlemat/sdk.js").Request} command Lacks only `actions`.
 * @property {Action[]} actions
 * @property {string[]} path The cards tapped so far for the next action: see `chain`.
 * @property {string} words For the next action.
 * @property {number | null} held The laid card that is being changed.
 * @property {string} said Why the last tap or command did nothing.
 * @property {boolean} folded
 * @property {(Planner & {actions: Action[]}) | null} answer The latest, and what it was about.
 * @property {Refusal | null} error Of the latest query.
 * @property {boolean} busy
 */

/** Replaced, never changed, so that watchers see what is new. @type {Draft | null} */
export let draft = null;

const AT_REST = { path: [], words: "", held: null, said: "" };
const askPlanner = latestOnly();
let asked = 0;

const storageKey = () => `drafts ${document.body.dataset.table} ${state.view.you.seat}`;

/** @returns {Record<string, Action[]>} */
const kept = () => JSON.parse(sessionStorage.getItem(storageKey()) ?? "{}");

/** @param {string} key @param {Action[] | undefined} actions */
export function keep(key, actions) {
  sessionStorage.setItem(storageKey(), JSON.stringify({ ...kept(), [key]: actions }));
}

/** Not by prompt, since taking a plan back opens a new one. @param {string} token @param {string} pending */
export const keyOf = (token, pending = "") => `${token} ${pending}`;

/** @param {Partial<Draft>} changes */
export function revise(changes) {
  if (!draft) return;
  draft = { ...draft, ...changes };
  if (changes.actions) keep(draft.key, changes.actions);
  changed();
}

/** @param {{key: string, token: string, prompt: string | null, command: Draft["command"]}} subject @param {Action[]} saved */
export function openDraft(subject, saved = []) {
  const actions = kept()[subject.key] ?? saved;
  draft = { ...subject, ...AT_REST, actions, folded: false, answer: null, error: null, busy: true };
  changed();
}

export function closeDraft() {
  draft = null;
  changed();
}

export const rest = () => revise(AT_REST);

/** @param {Action[]} actions @param {number | null} held */
export const setActions = (actions, held = null) => revise({ ...AT_REST, actions, held });

/** @param {Pick} pick */
export const nameOf = (pick) => JSON.stringify([pick.label, pick.action]);

/** What may be tapped after these: a card, then for an `if` its trigger and its response. @param {Pick[]} picks */
export const optionsAfter = ([card, trigger, response]) =>
  !card ? (draft?.answer?.deck ?? []) : !trigger ? card.triggers : !response ? card.responses : [];

/** The cards on the path, as the latest answer has them. */
export function chain() {
  /** @type {Pick[]} */
  const picks = [];
  for (const name of draft?.path ?? []) {
    const pick = optionsAfter(picks).find((each) => nameOf(each) === name);
    if (!pick) break;
    picks.push(pick);
  }
  return picks;
}

/** @param {Pick} pick */
const wantsMore = (pick) => pick.needs_words || pick.places.length > 0 || pick.tokens.length > 0;

/** The card that waits for a place, a token or words. */
export function wanting() {
  const last = chain().at(-1);
  return last && wantsMore(last) ? last : undefined;
}

/** @param {Pick[]} picks @param {Action} fields @returns {Action} */
function built([card, trigger, response], fields) {
  if (!response) return { ...card.action, ...fields };
  const then = { ...response.action, ...fields };
  return { ...card.action, ...trigger.action, then };
}

/** With words that are still being typed, so that they are counted as they come. */
export function actionsSoFar() {
  const words = draft?.words.trim();
  const next = words && wanting() ? [built(chain(), { words })] : [];
  return [...(draft?.actions ?? []), ...next];
}

/** @param {Action} fields What was picked for it. @param {Pick[]} picks */
export function lay(fields, picks = chain()) {
  if (draft) setActions([...draft.actions, built(picks, fields)]);
}

/** @param {Pick} pick */
export function take(pick) {
  if (pick.why_not && pick.anyway) {
    const refusal = { code: "invalid", message: pick.why_not, anyway: true };
    return refuse(refusal, { token: draft?.token, prompt: draft?.prompt }, () =>
      take({ ...pick, why_not: null }),
    );
  }
  if (pick.why_not) return revise({ said: pick.why_not });
  const picks = [...chain(), pick];
  if (optionsAfter(picks).length || wantsMore(pick)) revise({ ...AT_REST, path: picks.map(nameOf) });
  else lay({}, picks);
}

export const stepBack = () => revise({ ...AT_REST, path: chain().slice(0, -1).map(nameOf) });

/** @param {number} index */
export function remove(index) {
  if (draft) setActions(draft.actions.filter((_, each) => each !== index));
}

/** @param {number} from @param {number} to */
export function shift(from, to) {
  if (draft?.actions[to])
    setActions(draft.actions.toSpliced(from, 1).toSpliced(to, 0, draft.actions[from]), to);
}

/** The deck's card for a laid one that is nothing without its words. @param {number} index */
export const speechAt = (index) =>
  draft?.answer?.deck.find((pick) => pick.needs_words && pick.suit === draft?.answer?.laid[index]?.suit);

/** @param {number} index @param {string} words */
export function describe(index, words) {
  if (!draft) return;
  const speech = speechAt(index);
  if (speech && !words.trim())
    return revise({ ...AT_REST, actions: draft.actions.toSpliced(index, 1), path: [nameOf(speech)] });
  const action = { ...draft.actions[index], words: words.trim() || undefined };
  setActions(draft.actions.with(index, action), index);
}

function ask() {
  const number = ++asked;
  if (!draft || state.link !== "up") return;
  const [{ token, prompt }, actions] = [draft, actionsSoFar()];
  revise({ busy: true });
  askPlanner({ type: "planner", token, prompt: prompt ?? undefined, actions }, ({ result, error = null }) => {
    if (number === asked) revise({ busy: false, error, ...(result && { answer: { ...result, actions } }) });
  });
}

function forgetFinished() {
  for (const key of Object.keys(kept())) {
    const pending = key.split(" ")[1];
    if (pending && !state.view.pending[pending]) keep(key, undefined);
  }
}

export function watchDraft() {
  whenNew(() => [draft?.command, draft?.actions, draft?.words, state.view.seq, state.link], ask);
  whenNew(() => [state.view.pending], forgetFinished);
}
