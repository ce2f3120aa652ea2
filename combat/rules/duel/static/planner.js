// The plan editor, docked under the mat. Every limit in it comes from the `planner` query.
/** @import {Button, Choice, Request} from "battlemat/sdk.js" */
/** @import {Draft} from "./planner_draft.js" */
import {
  ask,
  button,
  byId,
  canvas,
  changed,
  el,
  find,
  hold,
  isOnMat,
  plays,
  promptId,
  promptInHand,
  refuse,
  screenCentre,
  send,
  setContents,
  state,
  takePrompt,
  toast,
  toMat,
  whenNew,
} from "battlemat/sdk.js";
import { deck, handles, instruction, meter, remarks, slots } from "./planner_cards.js";
import {
  actionsSoFar,
  chain,
  closeDraft,
  describe,
  draft,
  keep,
  keyOf,
  openDraft,
  remove,
  rest,
  revise,
  setActions,
  speechAt,
  stepBack,
  wanting,
  watchDraft,
} from "./planner_draft.js";
import { watchWritten } from "./planner_locked.js";
import { aimedPlace, frameDraft, letGo, picking } from "./planner_mat.js";

const box = el("section", { id: "planner", ariaLabel: "Plan editor", tabIndex: -1, hidden: true });
box.innerHTML = `<div>
  <div class="written">
    <div class="heading"></div>
    <ol class="slots" aria-label="Your cards, in order"></ol>
    <ul class="meters" aria-label="Limits"></ul>
    <ul class="remarks" aria-label="Remarks"></ul>
  </div>
  <div class="offered">
    <div class="guide"></div>
    <form class="words" hidden><input maxlength="200" autocomplete="off" enterkeyhint="done"><button class="primary">Say it</button></form>
    <div class="deck key-numbers" role="group" aria-label="Cards to lay"></div>
    <div class="last-row">
      <div class="shortcuts" role="group" aria-label="Ready-made"></div>
      <div class="foot"></div>
    </div>
  </div>
</div>`;
byId("stage").after(box);

/** @param {string} name */
const part = (name) => find(`.${name}`, HTMLElement, box);
// It stays in the page, so that no redraw disturbs typing.
const words = find("input", HTMLInputElement, box);

/** Whether there are saved cards to clear. */
let hasSaved = false;
let sending = false;

/** Follow the prompt in hand, which comes before any cards for later. */
function writeFor() {
  const [id, prompt] = [promptId(), promptInHand()];
  if (prompt?.editor !== "planner") return draft?.prompt ? closeDraft() : undefined;
  if (draft?.prompt === id) return;
  const { token, pending } = prompt;
  const command = { type: "answer", prompt: id, choice: "lock" };
  openDraft({ key: keyOf(token, pending), token, prompt: id, command });
}

/** Write cards that the server keeps for later. @param {string} token @param {Button} action */
export async function writeAhead(token, action) {
  const { result, error } = await ask({ type: "written", token });
  if (error) return toast(error.message);
  if (draft?.prompt) return;
  hasSaved = result.has_standing;
  const command = { ...action.command, token };
  openDraft({ key: keyOf(token), token, prompt: null, command }, result.standing?.actions);
}

function discard() {
  if (draft) keep(draft.key, undefined);
  closeDraft();
}

/** @param {Request} command */
async function submit(command) {
  if (!draft || sending) return;
  const { key, prompt } = draft;
  sending = true;
  const { error } = await send(command);
  sending = false;
  if (draft?.key !== key) return;
  if (error?.anyway) refuse(error, command, () => submit({ ...command, anyway: true }));
  else if (error) revise({ said: error.message });
  else if (!prompt) discard();
}

/** @param {Draft} draft */
function heading({ answer, token, prompt, folded }) {
  const theirs = prompt && !plays(token);
  return [
    el("h2", {}, answer?.title ?? state.view.tokens[token].name),
    button(folded ? "Show" : "Hide", () => revise({ folded: !folded, path: [] }), {
      name: "fold",
      ariaExpanded: `${!folded}`,
    }),
    (theirs || !prompt) && button("Close", theirs ? () => takePrompt("") : discard),
  ];
}

/** @param {Draft} draft */
function guide(draft) {
  if (draft.held !== null && !draft.said) return handles(draft, draft.held);
  return [
    el("p", draft.said ? { className: "problem", role: "alert" } : {}, draft.said || instruction(draft)),
    chain().length > 0 && button("Back", stepBack),
  ];
}

/** @param {string} prompt @param {Choice} choice */
const readyMade = (prompt, { label, detail, reply, best }) =>
  button(label, () => submit({ type: "answer", prompt, ...reply }), {
    title: detail,
    className: best ? "best" : "",
  });

/** @param {Draft} draft */
function shortcuts({ prompt, actions, path }) {
  const choices = state.view.prompts[prompt ?? ""]?.choices ?? [];
  if (!prompt || actions.length || path.length || !choices.length) return [];
  return [el("span", "quiet", "Or at once:"), ...choices.map((each) => readyMade(prompt, each))];
}

/** @param {Draft} draft */
function foot({ prompt, command, actions, answer }) {
  // A card that is half built would be left out.
  if (chain().length && !wanting()?.needs_words) return [];
  // Laying nothing is among the ready-made answers, where no slip takes it for a plan.
  if (prompt && !actionsSoFar().length) return [];
  const ready = actions.length > 0 && !answer?.refusal;
  return [
    actions.length > 0 && button("Start again", () => setActions([])),
    !prompt && hasSaved && button("Clear it", () => submit({ ...command, actions: null }), "danger"),
    button(
      prompt ? "Lock in" : "Save",
      () => submit({ ...command, actions: actionsSoFar() }),
      ready ? "lock key-end primary" : "lock key-end",
    ),
  ];
}

/** @param {Draft} draft */
function showWords({ held, actions }) {
  const speech = held === null ? wanting()?.needs_words : speechAt(held);
  part("words").hidden = held === null && !speech;
  find("button", HTMLElement, part("words")).hidden = held !== null;
  words.ariaLabel = words.placeholder = speech ? "What is said" : "Describe it, if you like";
  const text = `${held === null ? draft?.words : (actions[held].words ?? "")}`;
  if (words.value.trim() !== text.trim()) words.value = text;
}

/** @param {Draft} draft */
function fill(draft) {
  const step = wanting() ? (wanting()?.needs_words ? "words" : "mat") : draft.held === null ? "deck" : "card";
  box.dataset.step = draft.folded ? "folded" : step;
  box.ariaBusy = `${draft.busy}`;
  setContents(part("heading"), heading(draft));
  setContents(part("meters"), draft.answer?.meters.map(meter) ?? []);
  setContents(part("slots"), slots(draft));
  setContents(part("remarks"), remarks(draft));
  setContents(part("guide"), guide(draft));
  setContents(part("deck"), deck());
  setContents(part("shortcuts"), shortcuts(draft));
  setContents(part("foot"), foot(draft));
  showWords(draft);
}

/** @param {Element | null} element */
const isShown = (element) => Boolean(element?.getClientRects().length);

/** When what had the focus has gone, the next thing to do takes it. */
function refocus() {
  const active = document.activeElement;
  if (active !== box && !isOnMat(active) && isShown(active)) return;
  const next = part("deck").querySelector("button");
  (next && isShown(next) ? next : box).focus({ preventScroll: true });
}

function redraw() {
  if (draft && !state.view.tokens[draft.token]?.yours) return closeDraft();
  const [centre, height] = [toMat(screenCentre()), canvas.clientHeight];
  const focused = box.hidden || box.contains(document.activeElement);
  box.hidden = !draft;
  if (draft) fill(draft);
  if (draft && focused) refocus();
  // The editor takes its room from the mat, whose middle stays its middle.
  if (canvas.clientHeight !== height) hold(centre, screenCentre(), state.camera.scale, false);
}

/** The key of the draft that has been folded for the news. It is done once, so that Show works. */
let madeWay = "";

/** A phone has no room for both the editor and "Since you left", which is read first. */
function makeWayForNews() {
  const news = byId("missed");
  if (!draft) return;
  if (news.hidden) {
    if (madeWay === draft.key) revise({ folded: false });
    madeWay = "";
  } else if (madeWay !== draft.key && !isShown(news)) {
    madeWay = draft.key;
    revise({ folded: true, path: [] });
  }
}

/** The mat's own keys would deselect or delete the token. @param {KeyboardEvent} event */
function press(event) {
  const onMat = isOnMat(event.target) && state.tool === "select";
  if (!draft || !(onMat || event.composedPath().includes(box))) return;
  if (event.key === "Escape" && !picking()) stepBack();
  else if (!["Delete", "Backspace"].includes(event.key) || event.target === words) return;
  else if (draft.held !== null) remove(draft.held);
  event.stopPropagation();
}

export function showPlanner() {
  whenNew(() => [promptId(), promptInHand()], writeFor);
  watchDraft();
  watchWritten();
  new MutationObserver(changed).observe(byId("missed"), { attributeFilter: ["hidden"] });
  document.body.addEventListener("keydown", press);
  words.oninput = () =>
    draft?.held == null ? revise({ words: words.value }) : describe(draft.held, words.value);
  part("words").onsubmit = (event) => {
    event.preventDefault();
    if (draft?.words.trim()) setActions(actionsSoFar());
    else rest();
  };
  whenNew(() => [draft?.key, draft?.path.join()], letGo);
  whenNew(() => [draft, aimedPlace(), state.view.prompts, state.view.tokens], redraw);
  whenNew(() => [draft?.key, draft && byId("missed").hidden], makeWayForNews);
  whenNew(
    () => [wanting()?.needs_words],
    () => wanting()?.needs_words && words.focus(),
  );
  const toStart = () => part("deck").scrollTo(0, 0);
  whenNew(() => [draft?.key, draft?.path.join()], toStart);
  whenNew(() => [draft?.key, Boolean(draft?.answer), Boolean(wanting())], frameDraft);
}
