// Context menus: what this seat can do to whatever is at a spot.
/** @import {Spot} from "../../core/types.js" */
/** @import {Menu} from "./popup.js" */
import { canvas, toScreen } from "../../core/camera.js";
import { isGM, isWatching, state, whenNew } from "../../core/state.js";
import { tokenAt } from "../../tools/picking.js";
import { lazyKit } from "../../ui/kits.js";
import { building } from "../index.js";
import { areaMenus, doorMenus, moveHere, passageItems, pointing } from "./places.js";
import * as popup from "./popup.js";
import { tokenMenu } from "./tokens.js";

const forGM = lazyKit(() => import("./building.js"));

/** Counts the menus asked for, so that one whose answers come late stays shut. */
let asked = 0;
/** Where the open menu is, and the token that it is for. @type {{spot: Spot, id: string | null} | null} */
let subject = null;

/** That of the thing on top, with one item for each thing beneath it. @param {Spot} spot @returns {Promise<Menu | null>} */
async function menuAt(spot) {
  const id = tokenAt(spot);
  if (isWatching()) return id ? tokenMenu(id, spot) : null;
  const [token, move, gm] = await Promise.all([
    id && tokenMenu(id, spot),
    !id && moveHere(spot),
    isGM() && building.load().then((kit) => kit && forGM.load()),
  ]);
  const things = [...(gm ? gm.menusAt(spot) : doorMenus(spot)), ...areaMenus(spot)];
  const [top, ...beneath] = token ? [token, ...things] : things;
  const ground = gm && !id ? gm.groundItems(spot) : [];
  const anywhere = [move, ...(gm || id ? [] : passageItems(spot)), ...pointing(spot)];
  if (!top) return { title: "Here", items: [...anywhere, popup.LINE, ...ground] };
  const rest = [...beneath, { title: "The ground here", items: ground }];
  return { ...top, items: [...top.items, popup.LINE, ...anywhere, ...rest] };
}

export function close() {
  asked++;
  popup.close();
}

/** @param {Spot} spot */
export async function open(spot) {
  close();
  const [number, id, { view }] = [asked, tokenAt(spot), state];
  const menu = await menuAt(spot);
  if (!menu || number !== asked) return;
  const [[x, y], { left, top }] = [toScreen(spot.point), canvas.getBoundingClientRect()];
  subject = { spot, id };
  popup.open(menu, [left + x, top + y]);
  if (view !== state.view) refresh();
}

async function refresh() {
  const [about, { view }] = [subject, state];
  if (!about || !popup.isOpen()) return;
  if (about.id && !view.tokens[about.id]) return popup.close();
  const menu = tokenAt(about.spot) === about.id ? await menuAt(about.spot) : null;
  if (about === subject && view === state.view) popup.refresh(menu);
}

export function prepare() {
  popup.preparePopup();
  addEventListener("pointerdown", () => asked++, true);
  // What it offers may be gone.
  whenNew(() => [state.view.scene.id, ...(isGM() ? [state.view.walls, state.view.props] : [])], close);
  whenNew(() => [state.view], refresh);
}
