// The bar at the bottom: what this seat can do with the token or wall in hand, and its menus.
/** @import {Bar, Button, Gauge, Token} from "../core/types.js" */
import { all, button, byId, countOf, el, intercept, quiet } from "../core/dom.js";
import { staticUrl } from "../core/server.js";
import { carrierOf, stackedWith } from "../core/stacks.js";
import {
  actor,
  anywhere,
  cast,
  changed,
  fights,
  isGM,
  isSpectator,
  kindOf,
  likeOf,
  select,
  selectAll,
  state,
  whenNew,
} from "../core/state.js";
import { barInHand, watchBar } from "../tools/bar.js";
import { aimWith, useTool } from "../tools/toolbox.js";
import { act, refuse } from "../ui/act.js";
import { setContents } from "../ui/contents.js";
import { lazyKit, ruleKit } from "../ui/kits.js";
import { askAmount } from "./amount.js";
import { goTo, groupName } from "./header.js";

const MORE = "More";
const MOST_STACKED = 6;
const markedBar = lazyKit(() => import("./marked_bar.js"), staticUrl("css/table/marked_bar.css"));

/** @template T @typedef {{now: T | null, load(): Promise<T | null>}} Kit */

/**
 * The bar's parts that are fetched when first needed.
 * @typedef {{groupActions(): (Node | string)[], watch(): unknown[]}} Company
 * @typedef {{passageButtons(id: string): HTMLElement[], floorButtons(id: string): HTMLButtonElement[]}} Floors
 * @type {{company: Kit<Company>, building: Kit<{wallActions(id: string): (Node | false)[]}>, floors: Kit<Floors>}}
 */
let kits;

/** The open menu, or the action whose words are being typed. @type {string | Button | null} */
let opened = null;
/** The token that it was opened for. @type {string | undefined} */
let openedFor;

const openMenu = () => (typeof opened === "string" ? opened : null);
const wording = () => (typeof opened === "string" ? null : opened);

/** @param {string | Button | null} what */
function open(what) {
  [opened, openedFor] = [what, actor()?.[0]];
  changed();
}

/** @param {Button} action */
const menuOf = (action) => action.group ?? (action.minor ? MORE : null);

/** Press one of a token's buttons, wherever it is shown. @param {string} id @param {Button} action */
export function takeUp(id, action) {
  if (action.why_not) {
    const bent = { ...action, why_not: null, command: { ...action.command, anyway: true } };
    const refusal = { code: "", message: action.why_not, anyway: action.anyway };
    return refuse(refusal, { token: id }, () => takeUp(id, bent));
  }
  select(id);
  open(action.needs === "text" ? action : null);
  const byKit = ruleKit.needs?.[action.needs ?? ""];
  if (byKit) byKit(id, action);
  else if (!action.needs) act(action.tokenless ? action.command : { ...action.command, token: id });
  else if (action.needs !== "text")
    aimWith(action.needs === "area" ? "area" : "target", { token: id, action });
}

/** @param {string} id @param {Button} action */
function offered(id, action) {
  return button(action.label, () => takeUp(id, action), {
    className: action.urgent ? "primary" : "",
    ariaDisabled: `${Boolean(action.why_not)}`,
    ariaPressed: `${state.aimed?.label === action.label}`,
    title: action.why_not ?? action.hint,
  });
}

/** The top row: a menu stands where its first button would. @param {string} id @param {Button[]} actions @returns {(HTMLElement | string)[]} */
function topRow(id, actions) {
  const places = new Set(actions.map((action) => menuOf(action) ?? action));
  places.delete(MORE);
  return [...places, MORE].map((each) => {
    if (typeof each !== "string") return offered(id, each);
    const [within, aimed] = [actions.filter((action) => menuOf(action) === each), state.aimed];
    const spent = each !== MORE && within.every((action) => action.why_not);
    return button(each, () => open(opened === each ? null : each), {
      className: each === MORE ? "" : `opens${spent ? " spent" : ""}${aimed?.group === each ? " aimed" : ""}`,
      ariaExpanded: `${opened === each}`,
    });
  });
}

/**
 * A list that spells out each button's tooltip, or a plain row if the rule set gives no hints.
 * @param {string} id @param {Button[]} actions @param {HTMLButtonElement[]} extras
 */
function menu(id, actions, extras) {
  const within = actions.filter((action) => menuOf(action) === opened);
  const controls = [...within.map((action) => offered(id, action)), ...extras];
  const marked = barInHand()?.marked && markedBar.now;
  if (!marked && !within.some((action) => action.hint)) return el("div", "more", ...controls);
  // A list lies over the mat, where the next click would land on it.
  for (const control of extras) control.addEventListener("click", () => open(null));
  // So that the focus stays in it, though the top row has a button of the same name.
  for (const control of controls) control.name = `${opened}: ${control.textContent}`;
  if (marked) return marked.menu(openMenu(), within, controls);
  // A reason that they all share is said once, which leaves room for what each one does.
  const reason = within[0].why_not;
  const shared = reason && within.length > 1 && within.every((action) => action.why_not === reason);
  for (const [index, control] of controls.entries()) {
    const hint = shared ? (within[index]?.hint ?? control.title) : control.title;
    const className = within[index]?.why_not && !shared ? "problem" : "quiet";
    Object.assign(control, { ariaLabel: `${control.textContent}; ${hint}`, title: "" });
    control.append(" ", el("span", className, hint));
  }
  return el(
    "div",
    { className: `menu${controls.length > 4 ? " long" : ""}`, role: "group", ariaLabel: openMenu() },
    shared && el("p", "problem", reason),
    ...controls,
  );
}

/** @param {string} id @param {Button} action */
function wordsForm(id, action) {
  const asking = { placeholder: action.asks, ariaLabel: action.label };
  const input = el("input", { ...asking, required: true, maxLength: 2000 });
  const back = button("Back", () => open(null));
  const form = el("form", {}, input, el("button", "primary", "Do it"), back);
  form.onsubmit = (event) => {
    event.preventDefault();
    act({ ...action.command, token: id, text: input.value }, () => open(null));
  };
  setTimeout(() => input.focus(), 20);
  return form;
}

/** A list covers part of the mat, so Escape or a press elsewhere shuts it. */
function watchMenus() {
  const bar = byId("actions");
  addEventListener("pointerdown", (event) => {
    if (bar.querySelector(".menu") && !event.composedPath().includes(bar)) open(null);
  });
  intercept(window, ["keydown"], (event) => {
    if (event.key !== "Escape" || !bar.querySelector(".menu")) return;
    event.stopPropagation();
    open(null);
  });
}

/** @param {string} title @param {string} detail */
export const about = (title, detail) => el("div", "about", el("strong", {}, title), quiet(detail));

/** @param {string} id @param {Token} token */
function gmActions(id, token) {
  const toggleFree = () => {
    state.freeMove = !state.freeMove;
    changed();
  };
  const toggleEyes = () => {
    state.throughEyes = !state.throughEyes;
    open(null);
    select(id);
  };
  const hiding = barInHand()?.buttons.some(({ label }) => label === "Hide") ? "Hide from players" : "Hide";
  return [
    button(token.hidden ? "Reveal" : hiding, () =>
      act({ type: "edit_token", token: id, hidden: !token.hidden }),
    ),
    button("See as it sees", toggleEyes, {
      ariaPressed: `${state.throughEyes}`,
      title: "Draw the mat through the eyes of whichever token you select.",
    }),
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

/** @param {string} id @param {"mount" | "dismount" | "push"} way */
function pointWith(id, way) {
  open(null);
  select(id);
  aimWith(way, { token: id });
}

/** What any game lets a token do with the others on the mat. @param {string} id @param {Token} token */
function companyActions(id, token) {
  const { turn, tokens } = state.view;
  const [label, type] = fights(id) ? ["Leave the fight", "leave_fight"] : ["Join the fight", "join_fight"];
  const below = stackedWith(id).filter((other) => tokens[other].yours);
  return [
    !token.riding &&
      button("Mount…", () => pointWith(id, "mount"), { title: "Ride a larger token beside it." }),
    !token.thing &&
      button("Push…", () => pointWith(id, "push"), { title: "Push someone beside it one cell away." }),
    isGM() && turn && !token.thing && button(label, () => act({ type, token: id })),
    ...(kits.floors.now?.floorButtons(id) ?? []),
    ...below
      .slice(0, MOST_STACKED)
      .map((other) => button(`Select ${tokens[other].name}`, () => select(other))),
  ].filter((each) => each instanceof HTMLElement);
}

/** Where it would show, one press lights or douses what a token carries, or else a torch. @param {string} id @param {Token} token @param {boolean} crowded */
function lightSwitch(id, { light }, crowded) {
  const { scene, table } = state.view;
  const dark = light?.magic === "darkness";
  if ((scene.lighting === "bright" && !dark) || (!light && table.sheets_locked && !isGM())) return "";
  const verb = light?.on ? (light.magic ? "End" : "Douse") : light?.magic ? "Cast" : "Light";
  const flip = () => act({ type: "carry_light", token: id, on: !light?.on });
  const whole = `${verb} ${light?.name ?? "torch"}`;
  return button(crowded && !light?.magic ? verb : whole, flip, { ariaLabel: whole, title: whole });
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

/** @param {string} id @param {Token} token @param {Bar | null} bar */
function standing(id, token, bar) {
  const { turn } = state.view;
  if (token.climbing) return "climb roll needed";
  if (token.waived) return "limits waived";
  if (!turn) return "no fight on";
  if (!fights(id)) return token.thing ? "" : "not in the fight";
  const left = state.view.tokens[carrierOf(id)].move_points_left;
  if (!bar?.allowances.length && !bar?.marked && typeof left === "number")
    return `${countOf(left, "move point")}${turn.up.includes(id) ? " left" : ""}`;
  if (turn.up.includes(id)) return "";
  return turn.order.some((slot) => slot.token === id && slot.done) ? "has had its turn" : "not its turn";
}

/** A number that a press lets its player change. @param {string} text @param {Gauge} [gauge] Or else HP. */
function figure(text, gauge) {
  const title = gauge ? `Change ${gauge.name}` : "Damage or heal (X)";
  const control = button(text, () => askAmount("", gauge), { className: "figure", name: title, title });
  if (gauge) control.style.borderColor = gauge.colour;
  return control;
}

/** @param {Token} token */
function figures(token) {
  const { hp, max_hp, temp_hp, thing, gauges = [] } = token;
  const like = likeOf(token);
  const title = `Select every ${kindOf(token)} (Shift+S)`;
  return [
    !thing && figure(`${hp} / ${max_hp} HP${temp_hp ? ` + ${temp_hp} temp` : ""}`),
    ...gauges.map((each) => figure(`${each.name} ${each.value}${each.most ? ` / ${each.most}` : ""}`, each)),
    like.length > 1 && button(`All ${like.length}`, () => selectAll(like), { className: "figure", title }),
  ];
}

/** @param {string} id @param {Token} token @param {Bar | null} bar */
function summary(id, token, bar) {
  const { turn, tokens } = state.view;
  const mount = tokens[token.riding ?? ""];
  const posture = mount ? `on ${mount.name}` : token.squeezed && "squeezing";
  const details = [bar?.detail, posture, standing(id, token, bar)].filter(Boolean).join(" · ");
  if (bar?.marked && markedBar.now) return markedBar.now.summary(token, figures(token), details, bar);
  const box = el(
    "div",
    "about",
    el(
      "strong",
      {},
      turn?.token && (turn.token === id || turn.up.includes(id)) ? `${token.name}’s turn` : token.name,
    ),
    el("div", "figures", ...figures(token), quiet(details)),
  );
  const parts = (turn?.up.includes(id) && bar?.allowances) || [];
  const items = parts.map(({ label, spent, note }) =>
    spent
      ? el("li", { className: "spent", ariaLabel: `${label}: used` }, label)
      : el("li", {}, label, note && ` · ${note}`),
  );
  if (items.length) box.append(el("ul", { className: "allowances", ariaLabel: "This turn" }, ...items));
  return box;
}

/** A token whose turn has not begun can pass it. @param {string} id */
export function endTurn(id) {
  const { turn } = state.view;
  const token = turn?.up.includes(id) ? id : turn?.token;
  if (!token || !anywhere(token).yours) return "";
  const shared = turn?.order.some((slot) => slot.token === token && slot.group);
  const ending = (shared && turn?.up.map(anywhere).filter(({ yours }) => yours)) || [];
  const [one, several] =
    token === id
      ? ["End turn", `End turn for all ${ending.length}`]
      : [`End ${anywhere(token).name}’s turn`, ending.length > 1 && `End turn: ${groupName(ending)}`];
  const label = (ending.length > 1 && several) || one;
  const end = () => {
    if (state.aimed) useTool("select");
    act({ type: "end_turn", token });
  };
  return button(label, end, "primary end");
}

/** Others of this seat's tokens that could act now. @param {Bar | null} bar */
function shortcuts(bar) {
  const controls = (bar?.shortcuts ?? []).map(({ label, token, menu }) =>
    button(label, () => {
      useTool("select");
      goTo(token);
      // Digits then press its buttons, and are not taken for damage.
      select(token);
      open(menu ?? null);
    }),
  );
  return controls.length > 0 && el("div", "shortcuts", ...controls);
}

/** @param {string} id @param {Token} token */
function tokenActions(id, token) {
  const [bar, words, shown] = [barInHand(), wording(), openMenu()];
  if (words) return [wordsForm(id, words)];
  const urgent = bar?.buttons.filter((action) => action.urgent) ?? [];
  const rest = bar?.buttons.filter((action) => !action.urgent) ?? [];
  const [row, passages] = [topRow(id, rest), kits.floors.now?.passageButtons(id) ?? []];
  return [
    summary(id, token, bar),
    urgent.length ? el("div", "urgent", ...urgent.map((action) => offered(id, action))) : "",
    el(
      "div",
      {
        className:
          !bar?.marked &&
          (token.gauges?.length || token.riding || passages.length || rest.some(({ group }) => group))
            ? "offered many"
            : "offered",
      },
      ...row.toSpliced(
        -1,
        0,
        lightSwitch(id, token, row.length > 3),
        token.riding ? button("Dismount", () => pointWith(id, "dismount")) : "",
        ...passages,
      ),
    ),
    endTurn(id),
    shortcuts(bar),
    shown
      ? menu(
          id,
          rest,
          shown === MORE ? [...(isGM() ? gmActions(id, token) : []), ...companyActions(id, token)] : [],
        )
      : "",
  ];
}

function contents() {
  const own = actor();
  if (state.selectedWall) return kits.building.now?.wallActions(state.selectedWall) ?? [];
  const climbing = climber();
  if (climbing) return climbRulings(climbing);
  if (state.group.length) return kits.company.now?.groupActions() ?? [];
  if (own) return tokenActions(...own);
  if (!isGM())
    return [
      about("You have no token yet", "Pick a hero, or make your own. You can still chat, ping and measure."),
      !isSpectator() && el("button", "primary choose-hero", "Choose a hero"),
    ];
  if (Object.keys(state.view.tokens).length || state.tool !== "select") return [];
  const addTokens = button("Add tokens", ruleKit.addTokens ?? (() => useTool("token")), "primary");
  const { scene, walls } = state.view;
  if (scene.base === "air" && !scene.backdrop)
    return [
      about("An upper floor", "Blue is open air. Paint a roof or a balcony with Terrain, or draw a room."),
      button("Paint ground", () => useTool("terrain")),
      addTokens,
    ];
  if (scene.backdrop || Object.keys(walls).length)
    return [
      about("Nobody is here yet", "Add heroes and monsters. Stairs makes a floor above or below."),
      addTokens,
    ];
  return [
    about("An empty mat", "Draw a map or drop one here, add tokens, then invite your players."),
    button("Draw a room", () => useTool("room")),
    addTokens,
  ];
}

function redraw() {
  const box = byId("actions");
  // Until the next token's buttons come, the last one's keep their place but cannot be pressed.
  const bar = barInHand();
  const coming = state.group.length ? !kits.company.now : actor() && (!bar || (bar.marked && !markedBar.now));
  const awaited = coming && state.link === "up" && !state.selectedWall && !climber();
  if (awaited) for (const part of all(":scope > *", box)) part.inert = true;
  else setContents(box, contents());
}

/** @param {typeof kits} parts */
export function showActions(parts) {
  kits = parts;
  whenNew(
    () => [state.group.length > 0, state.selectedWall],
    () => (state.group.length ? kits.company.load() : state.selectedWall && kits.building.load()),
  );
  whenNew(
    () => [state.bar?.marked],
    () => state.bar?.marked && markedBar.load(),
  );
  watchBar();
  watchMenus();
  // A plain row of the table's own buttons covers nothing, and serves one token after another.
  const shut = () => (openMenu() === MORE && !byId("actions").querySelector(".menu")) || open(null);
  whenNew(
    () => [actor()?.[0], state.selectedWall, state.group.length],
    () => (actor()?.[0] === openedFor && !state.selectedWall && !state.group.length) || shut(),
  );
  whenNew(
    () => [state.view.turn?.slot],
    () => openMenu() && shut(),
  );
  const shows = () => {
    const { turn, scene, walls, tokens } = state.view;
    const [id, token] = actor() ?? [];
    // While words are being typed, nothing else may redraw the bar.
    if (wording()) return [wording(), id, state.group];
    const inHand = [id, token, state.selectedWall, state.tool, state.freeMove, state.aimed, openMenu()];
    const table = [
      turn,
      scene,
      state.view.table,
      state.view.passages,
      kits.floors.now,
      state.throughEyes,
      isGM() && walls,
      climber(),
      Object.keys(tokens).length,
    ];
    const others = state.group.length
      ? (kits.company.now?.watch() ?? [])
      : [openMenu() && tokens, kits.building.now];
    return [...inHand, ...table, ...others, state.group, cast(), state.bar, state.link, markedBar.now];
  };
  whenNew(shows, redraw);
}
