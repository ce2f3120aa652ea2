// The bar at the bottom: what this seat can do with the token or wall in hand.
/** @import {Bar, Token} from "../core/types.js" */
import { all, button, byId, el, quiet } from "../core/dom.js";
import { stackedWith } from "../core/stacks.js";
import {
  actor,
  anywhere,
  cast,
  changed,
  fights,
  isGM,
  isSpectator,
  select,
  state,
  whenNew,
} from "../core/state.js";
import { barInHand, watchBar } from "../tools/bar.js";
import { aimWith, useTool } from "../tools/toolbox.js";
import { act } from "../ui/act.js";
import { setContents } from "../ui/contents.js";
import { ruleKit } from "../ui/kits.js";
import {
  MORE,
  markedBar,
  menu,
  offered,
  open,
  openedFor,
  openMenu,
  topRow,
  watchMenus,
  wording,
  wordsForm,
} from "./bar_menus.js";
import { goTo, groupName } from "./header.js";
import { openPanel } from "./panels.js";
import { summary } from "./token_summary.js";

export { takeUp } from "./bar_menus.js";

const MOST_STACKED = 6;

/** @template T @typedef {{now: T | null, load(): Promise<T | null>}} Kit */

/**
 * The bar's parts that are fetched when first needed.
 * @typedef {{groupActions(): (Node | string)[], watch(): unknown[]}} Company
 * @typedef {{passageButtons(id: string): HTMLElement[], floorButtons(id: string): HTMLButtonElement[]}} Floors
 * @type {{company: Kit<Company>, building: Kit<{wallActions(id: string): (Node | false)[]}>, floors: Kit<Floors>}}
 */
let kits;

/** @param {string} title @param {string} detail */
export const about = (title, detail) => el("div", "about", el("strong", {}, title), quiet(detail));

/** @param {string} id @param {Token} token */
export function gmActions(id, token) {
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
export function pointWith(id, way) {
  open(null);
  select(id);
  aimWith(way, { token: id });
}

/** What any game lets a token do with the others on the mat. @param {string} id @param {Token} token */
export function companyActions(id, token) {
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
export function lightSwitch(id, { light }, crowded) {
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
  const adding = ruleKit.addTokens ?? (() => useTool("token"));
  const addTokens = button("Add tokens", adding, "primary");
  const { scene, walls, props, terrain } = state.view;
  if (scene.base === "air" && !scene.backdrop)
    return [
      about("An upper floor", "Blue is open air. Paint a roof or a balcony with Terrain, or draw a room."),
      button("Paint ground", () => useTool("terrain")),
      addTokens,
    ];
  if (state.view.scenes[scene.id].generated)
    return [
      about("Nobody is here yet", "Add heroes and monsters, or change anything with the Build tools."),
      button("Roll again", () => act({ type: "reroll_map" })),
      addTokens,
    ];
  if (scene.backdrop || [walls, props, terrain].some((each) => Object.keys(each).length))
    return [
      about("Nobody is here yet", "Add heroes and monsters. Stairs makes a floor above or below."),
      addTokens,
    ];
  return [
    about("An empty mat", "Make a map, draw one or drop one here. Then add tokens and invite."),
    button("Make a map", showMapKinds, "primary"),
    button("Draw a room", () => useTool("room")),
    button("Add tokens", adding),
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
  arrange();
}

/** Where one row is too short, the words go above the buttons, so that End turn is not left alone below them. */
function arrange() {
  const box = byId("actions");
  box.classList.remove("stacked");
  const [[about], [end]] = [all(":scope > .about", box), all(":scope > .end", box)];
  if (about && end && end.offsetTop >= about.offsetTop + about.offsetHeight) box.classList.add("stacked");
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
  addEventListener("resize", arrange);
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
      ...(isGM() ? [walls, state.view.props, state.view.terrain, state.view.scenes] : []),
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

/** They are at the top of a panel that may have been scrolled. */
function showMapKinds() {
  openPanel("scenes");
  byId("panel-scenes").scrollTo(0, 0);
}
