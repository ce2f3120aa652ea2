// The table, live.
import "./core/double_click.js";
import { watchAbsence } from "./absence.js";
import { byId, find } from "./core/dom.js";
import { connect } from "./core/link.js";
import { carrierOf } from "./core/stacks.js";
import { actor, isGM, isSpectator, state, whenNew } from "./core/state.js";
import { ping } from "./draw/effects.js";
import { showActions } from "./hud/actions.js";
import { showGone } from "./hud/banner.js";
import { showChat } from "./hud/chat.js";
import { keepActorInSight } from "./hud/follow.js";
import { showRail } from "./hud/rail.js";
import { showScenes } from "./hud/scenes.js";
import { watchUploads } from "./hud/uploads.js";
import { watchJournal } from "./journal.js";
import {
  aiming,
  altitude,
  building,
  claims,
  company,
  exporting,
  eyes,
  floors,
  gallery,
  heroes,
  leadCamera,
  missed,
  savedRolls,
  search,
  sharedScreen,
  statBlocks,
  tunnel,
} from "./kits/index.js";
import { page, receive } from "./screen.js";
import { prepareDragging } from "./tools/drag.js";
import { loadRuleKit, ruleKit } from "./ui/kits.js";
import { toast, withdraw } from "./ui/notices.js";

const isWatched = () => state.online.some((seat) => state.view.seats[seat]?.role === "spectator");

/** @param {import("./core/types.js").View["pictures"][string]} picture */
const isOnShow = ({ up, up_for: seats }) => up || seats === null || seats?.length;

function isFlyerInHand() {
  const token = state.view.tokens[carrierOf(actor()?.[0] ?? "")];
  return Boolean(token && (token.gait === "fly" || token.altitude_ft));
}

/** At the first sign of a GM at work, so that a tool is seldom waited for. */
function fetchToolsAhead() {
  const load = () => state.link === "up" && building.load();
  find(".rail", HTMLElement).addEventListener("pointerenter", load, { once: true });
  for (const type of ["pointerup", "keyup"]) addEventListener(type, load, { once: true });
  // Notes and traps are read by pointing at them, with no tool picked.
  whenNew(
    () => [state.view.notes, state.view.traps],
    () => [state.view.notes, state.view.traps].some((each) => Object.keys(each).length) && building.load(),
  );
}

page.presented = (before, cues) => sharedScreen.now?.follow(before, cues);
page.begin = () => {
  for (const show of [showRail, showChat, showScenes]) show();
  showActions({ company, building, floors });
  for (const start of [prepareDragging, watchAbsence, watchJournal, keepActorInSight]) start();
  watchUploads(async (file) => (await gallery.load())?.offerFile(file));
  byId("search").addEventListener("focusin", search.load);
  document.getElementById("stat-block")?.parentElement?.addEventListener("refresh", statBlocks.load);
  if (isGM()) fetchToolsAhead();
  if (isSpectator()) sharedScreen.load();
  else
    for (const type of ["pointerdown", "keydown"])
      addEventListener(type, () => state.link === "up" && aiming.load(), { once: true });
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    if (target.closest(".choose-hero")) heroes.load().then((kit) => kit?.choose());
    if (target.closest("#edit-rolls")) savedRolls.load().then((kit) => kit?.open());
    if (target.closest(".export-scene")) exporting.load().then((kit) => kit?.offerExport());
  });
  whenNew(
    () => [isFlyerInHand()],
    () => isFlyerInHand() && altitude.load(),
  );
  whenNew(
    () => [state.view.pictures],
    () => Object.values(state.view.pictures).some(isOnShow) && gallery.load(),
  );
  whenNew(
    () => [state.throughEyes],
    () => state.throughEyes && eyes.load(),
  );
  whenNew(
    () => [state.claims],
    () => state.claims.length && claims.load(),
  );
  whenNew(
    () => [state.tunnel],
    () => (state.tunnel || sessionStorage.getItem("was shared")) && tunnel.load(),
  );
  whenNew(
    () => [isGM() && isWatched()],
    () =>
      isGM() && (leadCamera.now || isWatched()) && leadCamera.load().then((kit) => kit?.offer(isWatched())),
  );
};

await loadRuleKit();

// A reload keeps this window's seat, though the browser may have taken another at the table since.
const { seat, role } = document.body.dataset;
const earlier = history.state?.seat ?? seat;
history.replaceState({ seat: earlier }, "");
if (earlier !== seat) location.replace(`?${new URLSearchParams({ seat: earlier })}`);
else
  connect({
    // The page is rendered for a role, and the GM can change this seat's.
    view: (view, patch) => (view.you.role === role ? receive(view, patch) : location.reload()),
    acting({ type }) {
      // Talk may go on over a reveal.
      if (["say", "save_roll", "remove_roll"].includes(type)) return;
      withdraw();
      // Whoever acts must see what comes of it.
      ruleKit.skip?.(false);
      missed.now?.putAway();
    },
    refused: ({ message }) => toast(`Something from before the reload was refused. ${message}`),
    gone: showGone,
    ping: ({ point, seat }) => ping(point, seat),
    camera: ({ box }) => isSpectator() && sharedScreen.load().then((kit) => kit?.followGM(box)),
  });
