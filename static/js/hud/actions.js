// The bar at the bottom: what this seat can do with the token or wall in hand.
/** @import {Token} from "../types.js" */
import { act } from "../act.js";
import { button, byId, countOf, el, quiet } from "../dom.js";
import { actor, changed, isGM, state, whenNew } from "../state.js";
import { useTool } from "../tools/index.js";

const WALL_NAMES = {
  wall: "Wall",
  low_wall: "Low wall",
  window: "Window",
  door: "Door",
  secret_door: "Secret door",
};

/** @param {string} title @param {string} detail */
const about = (title, detail) => el("div", { className: "about" }, el("strong", {}, title), quiet(detail));

/** @param {string} id */
function wallActions(id) {
  const wall = state.view.walls[id];
  return [
    about("Wall", wall.durability ? `Durability ${wall.durability}` : "Never breaks"),
    ...Object.entries(WALL_NAMES).map(([kind, name]) =>
      button(name, () => act({ type: "edit_wall", wall: id, kind }), {
        ariaPressed: `${kind === wall.kind}`,
      }),
    ),
    button("Erase", () => act({ type: "remove_wall", wall: id }), { className: "danger" }),
  ];
}

/** @param {string} id @param {Token} token */
function gmActions(id, token) {
  if (token.climbing) {
    return [
      button("Made the climb", () => act({ type: "rule_climb", token: id, success: true })),
      button("Slipped back", () => act({ type: "rule_climb", token: id, success: false })),
    ];
  }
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
  ];
}

/** @param {string} id @param {Token} token */
function tokenActions(id, token) {
  const { turn, tokens } = state.view;
  const points = countOf(token.move_points_left ?? 0, "move point");
  const moving = token.climbing
    ? "climb roll needed"
    : !turn
      ? "no fight: move freely"
      : turn.token === id
        ? `${points} left`
        : points;
  const current = turn?.token;
  const endTurn =
    current &&
    tokens[current].yours &&
    button(
      current === id ? "End turn" : `End ${tokens[current].name}’s turn`,
      () => act({ type: "end_turn", token: current }),
      { className: "primary" },
    );
  return [
    about(
      current === id ? `${token.name}’s turn` : token.name,
      `${token.hp} / ${token.max_hp} HP · ${moving}`,
    ),
    button("Aim", () => useTool(state.tool === "area" ? "select" : "area"), {
      ariaPressed: `${state.tool === "area"}`,
    }),
    ...(isGM() ? gmActions(id, token) : []),
    endTurn || "",
  ];
}

function contents() {
  const own = actor();
  if (state.selectedWall) return wallActions(state.selectedWall);
  if (own) return tokenActions(...own);
  if (!isGM())
    return [about("You have no token yet", "The GM can give you one. You can still chat, ping and measure.")];
  if (Object.keys(state.view.tokens).length || state.tool !== "select") return [];
  return [
    about("An empty mat", "Draw a map, add tokens, then invite your players."),
    button("Draw walls", () => useTool("wall")),
    button("Add tokens", () => useTool("token"), { className: "primary" }),
  ];
}

export function showActions() {
  whenNew(
    () => [
      ...(actor() ?? [null, null]),
      state.view.turn,
      state.view.walls,
      state.selectedWall,
      state.tool,
      state.freeMove,
      Object.keys(state.view.tokens).length,
    ],
    () => byId("actions").replaceChildren(...contents()),
  );
}
