// The table, live.
import "./once.js";
import { ping } from "./draw/effects.js";
import { watchAbsence } from "./hud/absence.js";
import { showActions } from "./hud/actions.js";
import { showChat } from "./hud/chat.js";
import { showGone } from "./hud/gone.js";
import { showRail } from "./hud/rail.js";
import { showScenes } from "./hud/scenes.js";
import { toast } from "./hud/toast.js";
import { watchUploads } from "./hud/uploads.js";
import { cards, claims, history, leading, sharing } from "./kits.js";
import { connect } from "./link.js";
import { catchUpOnReveal, noteWatched } from "./reveal_missed.js";
import { page, receive } from "./screen.js";
import { isGM, isSpectator, state, whenNew } from "./state.js";
import { prepareTools } from "./tools/index.js";

const isWatched = () => state.online.some((seat) => state.view.seats[seat]?.role === "spectator");

page.begin = () => {
  for (const begin of [
    showRail,
    showChat,
    showActions,
    showScenes,
    watchUploads,
    prepareTools,
    watchAbsence,
    noteWatched,
  ])
    begin();
  if (isSpectator()) sharing.load();
  whenNew(
    () => [state.claims],
    () => state.claims.length && claims.load(),
  );
  whenNew(
    () => [isGM() && isWatched()],
    () => isGM() && (leading.now || isWatched()) && leading.load().then((kit) => kit?.offer(isWatched())),
  );
};

// A reload keeps this window's seat, though the browser may have taken another at the table since.
const { seat } = document.body.dataset;
const earlier = window.history.state?.seat ?? seat;
window.history.replaceState({ seat: earlier }, "");
if (earlier !== seat) location.replace(`?${new URLSearchParams({ seat: earlier })}`);
else
  connect({
    view(view, patch) {
      catchUpOnReveal(view, patch);
      receive(view, patch);
    },
    acting({ type }) {
      // Talking over the cards is part of the fun.
      if (type === "say") return;
      // Whoever acts must see what comes of it.
      cards.now?.skip();
      history.now?.putAway();
    },
    refused: ({ message }) => toast(`Something from before the reload was refused. ${message}`),
    gone: showGone,
    ping: ({ point, seat }) => ping(point, seat),
    camera: ({ box }) => isSpectator() && sharing.load().then((kit) => kit?.followGM(box)),
  });
