// The menu of a token, or of several.
/** @import {Button, Spot, Token} from "../../core/types.js" */
/** @import {Item, Menu} from "./popup.js" */
import { button, byId, el } from "../../core/dom.js";
import { ask } from "../../core/link.js";
import {
  actor,
  isGM,
  isWatching,
  kindOf,
  likeOf,
  plays,
  select,
  selectAll,
  state,
} from "../../core/state.js";
import { companyActions, endTurn, gmActions, lightSwitch, pointWith, takeUp } from "../../hud/actions.js";
import { askAmount, forEach } from "../../hud/amount.js";
import { openPanel } from "../../hud/panels.js";
import { PLAIN_BUTTON } from "../../tools/bar.js";
import { pressWhenReady, useTool } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";
import { groupDeeds, roll } from "../company/group.js";
import { floors, gallery } from "../index.js";
import { asking, LINE } from "./popup.js";

// So many are listed in the menu itself, and more go in one of their own.
const FEW = 3;
const AIMED = ["target", "place", "area", "cell", "corner"];

/** @param {string} token @returns {Promise<Button[]>} */
async function buttonsOf(token) {
  const { result } = await ask({ type: "actions", token, brief: true });
  return (result?.buttons ?? []).map((/** @type {Button} */ each) => ({ ...PLAIN_BUTTON, ...each }));
}

/** One of the server's buttons, which says why if it cannot be used. @param {Button} action @param {() => void} use */
function offered({ label, why_not }, use) {
  const control = button(label, use, { ariaDisabled: `${Boolean(why_not)}` });
  if (why_not) control.append(el("small", {}, why_not));
  return control;
}

/** In the groups that the bar has them in. @param {Button[]} actions @param {(action: Button) => void} use @returns {Item[]} */
function grouped(actions, use) {
  const itemOf = (/** @type {Button} */ action) => offered(action, () => use(action));
  const groupOf = (/** @type {Button} */ { group, minor }) => group ?? (minor ? "More" : null);
  if (actions.length <= FEW) return actions.map(itemOf);
  return [...new Set(actions.map((action) => groupOf(action) ?? action))].map((each) =>
    typeof each === "string"
      ? { title: each, items: actions.filter((action) => groupOf(action) === each).map(itemOf) }
      : itemOf(each),
  );
}

/** What the token whose turn it is, or else the one in hand, can aim at this one. @param {string} id @param {Spot} spot @returns {Promise<Item[]>} */
async function against(id, spot) {
  const { tokens, turn } = state.view;
  // Where a whole side is up, a click on the target has put that in hand.
  const up = turn && !turn.up.includes(id) ? [...turn.up.filter(plays), ...turn.up] : [];
  const by = [turn?.token, actor()?.[0], ...up].find((each) => each && each !== id && tokens[each]?.yours);
  if (!by || (turn?.token === id && tokens[id].yours)) return [];
  const aimed = (await buttonsOf(by)).filter(
    ({ needs, command }) => AIMED.includes(needs ?? "") && !command.target,
  );
  const items = grouped(aimed, (action) => {
    takeUp(by, action);
    if (!action.why_not) pressWhenReady({ ...spot, token: id });
  });
  const title = `Target with ${tokens[by].name}`;
  return aimed.length > FEW || tokens[id].yours ? [{ title, items }] : items;
}

/** Each is ticked if all of them have it. @param {string[]} ids @returns {Menu} */
function conditions(ids) {
  const { tokens, table } = state.view;
  const held = (/** @type {string} */ id) => tokens[id].conditions.map(({ name }) => name);
  const items = [...new Set([...ids.flatMap(held), ...table.conditions])].map((name) => {
    const without = ids.filter((id) => !held(id).includes(name));
    const [those, type] = without.length ? [without, "add_condition"] : [ids, "remove_condition"];
    const ariaChecked = without.length ? (without.length < ids.length ? "mixed" : "false") : "true";
    return button(name, () => forEach(those, { type, name }), { ariaChecked });
  });
  const other = asking("Another…", "Condition", (name) => forEach(ids, { type: "add_condition", name }));
  return { title: "Conditions", items: [...items, LINE, other] };
}

/** Only what this seat is told. @param {Token} token */
const stateOf = ({ hp, max_hp, health, thing, conditions: held }) =>
  [!thing && (hp === undefined ? health : `${hp} / ${max_hp} HP`), ...held.map(({ name }) => name)]
    .filter(Boolean)
    .join(" · ");

/** @param {string} id @param {() => void} deed */
const inHand = (id, deed) => () => {
  useTool("select");
  select(id);
  deed();
};

/** @param {string} id @param {Token} token @param {Button[]} actions @returns {Item[]} */
function ownItems(id, token, actions) {
  const like = likeOf(token);
  const [hide, ...rulings] = isGM() ? gmActions(id, token) : [];
  return [
    { title: "Actions", items: grouped(actions, (action) => takeUp(id, action)) },
    ...(floors.now?.passageButtons(id) ?? []),
    token.riding ? button("Dismount", () => pointWith(id, "dismount")) : null,
    state.view.turn?.up.includes(id) && endTurn(id),
    LINE,
    !token.thing && button("Damage or heal…", inHand(id, askAmount)),
    conditions([id]),
    lightSwitch(id, token, false),
    hide,
    like.length > 1 && button(`Select every ${kindOf(token)}`, () => selectAll(like)),
    { title: "More", items: [...companyActions(id, token), LINE, ...rulings] },
  ];
}

/** @param {string} id @param {Token} token */
function portraitItem(id, { picture, name }) {
  if (!picture) return null;
  return isGM()
    ? button("Show its portrait…", async () => (await gallery.load())?.offerPortrait(id))
    : button("See its portrait", async () => (await gallery.load())?.open(picture, name));
}

/** @param {string} id @param {Spot} spot @returns {Promise<Menu | null>} */
export async function tokenMenu(id, spot) {
  if (state.group.includes(id)) {
    const items = [conditions(state.group), ...groupDeeds(), button("Select none", () => select(null))];
    return { title: `${state.group.length} selected`, note: roll(), items };
  }
  const own = state.view.tokens[id].yours && !isWatching();
  const [actions, aimed] = await Promise.all([
    own ? buttonsOf(id) : [],
    isWatching() ? [] : against(id, spot),
  ]);
  const token = state.view.tokens[id];
  if (!token) return null;
  // A shared screen may have no panels.
  const sheet =
    (!isWatching() || byId("side").offsetWidth > 0) &&
    button(
      "Open its sheet",
      inHand(id, () => openPanel("sheet")),
    );
  const remove = isGM() && own && button("Remove", () => act({ type: "remove_token", token: id }), "danger");
  return {
    title: token.name,
    note: stateOf(token),
    items: [
      ...aimed,
      ...(own ? ownItems(id, token, actions) : []),
      LINE,
      sheet,
      portraitItem(id, token),
      remove,
    ],
  };
}
