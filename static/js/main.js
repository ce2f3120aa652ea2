// The table, live.
import { ping } from "./draw/effects.js";
import { watchAbsence } from "./hud/absence.js";
import { showActions } from "./hud/actions.js";
import { showGone } from "./hud/gone.js";
import { showRail } from "./hud/rail.js";
import { showScenes } from "./hud/scenes.js";
import { watchUploads } from "./hud/uploads.js";
import { cards, history, leading, sharing } from "./kits.js";
import { connect } from "./link.js";
import { page, receive } from "./screen.js";
import { isGM, isSpectator, state, whenNew } from "./state.js";
import { prepareTools } from "./tools/index.js";

const isWatched = () => state.online.some((seat) => state.view.seats[seat]?.role === "spectator");

page.begin = () => {
  for (const begin of [showRail, showActions, showScenes, watchUploads, prepareTools, watchAbsence]) begin();
  if (isSpectator()) sharing.load();
  whenNew(
    () => [isGM() && isWatched()],
    () => isGM() && (leading.now || isWatched()) && leading.load().then((kit) => kit?.offer(isWatched())),
  );
};

connect({
  view: receive,
  acting({ type }) {
    // Talking over the cards is part of the fun.
    if (type === "say") return;
    // Whoever acts must see what comes of it.
    cards.now?.skip();
    history.now?.putAway();
  },
  gone: showGone,
  ping: ({ point, seat }) => ping(point, seat),
  camera: ({ box }) => isSpectator() && sharing.load().then((kit) => kit?.followGM(box)),
});
