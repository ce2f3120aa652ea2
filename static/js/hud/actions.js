// The bar at the bottom: what this seat can do with the token or wall in hand.
/** @import {Button, Token} from "../types.js" */
import { act } from "../act.js";
import { button, byId, countOf, el, quiet } from "../dom.js";
import { actor, changed, isGM, select, state, whenNew } from "../state.js";
import { startCasting } from "../tools/area.js";
import { useTool } from "../tools/index.js";
import { startTargeting, targetingWith } from "../tools/target.js";
import { wallActions } from "./doors.js";
import { refill } from "./refill.js";
import { toast } from "./toast.js";

/** The second row, or the action whose words are being typed. @type {"more" | Button | null} */
let opened = null;

/** @param {"more" | Button | null} what */
function open(what) {
  opened = what;
  changed();
}

/** @param {string} title @param {string} detail */
const about = (title, detail) => el("div", { className: "about" }, el("strong", {}, title), quiet(detail));

/** @param {string} id @param {Token} token */
function gmActions(id, token) {
  const toggleFree = () => {
    state.freeMove = !state.freeMove;
    changed();
  };
  return [
    button(token.hidden ? "Reveal" : "Hide", () =>
      act({ type: "edit_token", token: id, hidden: !token.hidden }),
    ),
    button("Move freely", toggleFree, {
      ariaPressed: `${state.freeMove}`,
      title: "Drag past every rule. Or hold Alt.",
    }),
    button("Waive limits", () => act({ type: "edit_token", token: id, waived: !token.waived }), {
      ariaPressed: `${token.waived}`,
      title: "Lift its limits of turn, actions, move points, reach and cover, until its turn begins or ends.",
    }),
  ];
}

/** A token that waits for this seat's ruling. */
const climber = () =>
  isGM() ? Object.keys(state.view.tokens).find((id) => state.view.tokens[id].climbing) : undefined;

/** @param {string} id */
const climbRulings = (id) => [
  about(`${state.view.tokens[id].name} is climbing`, "Name the roll, then rule on it."),
  button("Made the climb", () => act({ type: "rule_climb", token: id, success: true })),
  button("Slipped back", () => act({ type: "rule_climb", token: id, success: false })),
];

/** @param {string} id @param {Button} action */
function offered(id, action) {
  const use = () => {
    if (action.why_not) return toast(action.why_not);
    open(action.needs === "text" ? action : null);
    select(id);
    if (action.needs === "target") startTargeting(id, action);
    else if (action.needs === "area") startCasting(action);
    else if (!action.needs) act({ ...action.command, token: id });
  };
  const pressed = targetingWith() === action.label;
  return button(action.label, use, {
    ariaDisabled: `${Boolean(action.why_not)}`,
    ariaPressed: `${pressed}`,
    title: action.why_not ?? "",
  });
}

/** @param {string} id @param {Button} action */
function wordsForm(id, action) {
  const input = el("input", {
    placeholder: "What do you do?",
    ariaLabel: action.label,
    required: true,
    maxLength: 2000,
  });
  const form = el(
    "form",
    {},
    input,
    el("button", { className: "primary" }, "Do it"),
    button("Back", () => open(null)),
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (!(await act({ ...action.command, token: id, text: input.value })).error) open(null);
  };
  setTimeout(() => input.focus(), 20);
  return form;
}

/** @param {string} id @param {Token} token */
function summary(id, token) {
  const { turn } = state.view;
  const points = `${countOf(token.move_points_left ?? 0, "move point")}${turn?.token === id ? " left" : ""}`;
  const moving = token.climbing
    ? "climb roll needed"
    : token.waived
      ? "limits waived"
      : turn
        ? points
        : "no fight on";
  return about(
    turn?.token === id ? `${token.name}’s turn` : token.name,
    `${token.hp} / ${token.max_hp} HP · ${moving}`,
  );
}

/** @param {string} id @param {Token} token */
function tokenActions(id, token) {
  if (opened && opened !== "more") return [wordsForm(id, opened)];
  const { turn, tokens } = state.view;
  const current = turn?.token;
  const ending = current === id ? "End turn" : `End ${tokens[current ?? id].name}’s turn`;
  /** @param {boolean} minor */
  const buttons = (minor) =>
    (token.buttons ?? []).filter((each) => each.minor === minor).map((each) => offered(id, each));
  const more = button("More", () => open(opened ? null : "more"), { ariaExpanded: `${Boolean(opened)}` });
  return [
    summary(id, token),
    el("div", { className: "offered" }, ...buttons(false), more),
    current && tokens[current].yours
      ? button(ending, () => act({ type: "end_turn", token: current }), { className: "primary" })
      : "",
    opened ? el("div", { className: "more" }, ...buttons(true), ...(isGM() ? gmActions(id, token) : [])) : "",
  ];
}

function contents() {
  const own = actor();
  if (state.selectedWall) return wallActions(state.selectedWall);
  const climbing = climber();
  if (climbing) return climbRulings(climbing);
  if (own) return tokenActions(...own);
  if (!isGM())
    return [about("You have no token yet", "The GM can give you one. You can still chat, ping and measure.")];
  if (Object.keys(state.view.tokens).length || state.tool !== "select") return [];
  const addTokens = button("Add tokens", () => useTool("token"), { className: "primary" });
  const { scene, walls } = state.view;
  if (scene.backdrop || Object.keys(walls).length)
    return [about("Nobody is here yet", "Add heroes and monsters."), addTokens];
  return [
    about("An empty mat", "Draw a map or drop one here, add tokens, then invite your players."),
    button("Draw a room", () => useTool("room")),
    addTokens,
  ];
}

export function showActions() {
  whenNew(
    () => [actor()?.[0], state.selectedWall],
    () => {
      if (opened !== "more") opened = null;
    },
  );
  const shows = () => {
    const { turn, walls, tokens } = state.view;
    const [id, token] = actor() ?? [];
    // While words are being typed, nothing else may redraw the bar.
    if (opened && opened !== "more") return [opened, id];
    return [
      opened,
      id,
      token,
      turn,
      state.view.scene,
      isGM() && walls,
      state.selectedWall,
      state.tool,
      state.freeMove,
      targetingWith(),
      climber(),
      Object.keys(tokens).length,
    ];
  };
  whenNew(shows, () => refill(byId("actions"), contents()));
}
