// News of the server's tunnel, for a GM: Invite keeps up with it, and trouble is told at once.
import { byId } from "../core/dom.js";
import { state, whenNew } from "../core/state.js";
import { toast } from "../ui/notices.js";

const shown = () => document.querySelector("#dialog[open] #tunnel");

function refresh() {
  const section = shown();
  if (Number(section?.getAttribute("data-stamp")) < (state.tunnel?.stamp ?? 0))
    section?.dispatchEvent(new Event("outdated"));
}

function tell() {
  if (!state.tunnel || shown()) return;
  const { phase, troubled } = state.tunnel;
  if (phase === "failed") toast("The table is not shared on the internet. Invite says why.");
  else if (troubled) toast("The shared link is having trouble. Invite says why.");
  else if (phase === "up") toast("The shared link is ready, under Invite.");
}

export function prepare() {
  // The news may overtake the answer to the press that caused it.
  byId("dialog").addEventListener("htmx:afterSettle", refresh);
  // A server that has restarted has lost its tunnel, and could not say so.
  whenNew(
    () => [state.link],
    () => state.link === "up" && shown()?.dispatchEvent(new Event("outdated")),
  );
  whenNew(
    () => [state.tunnel],
    () => {
      refresh();
      tell();
    },
  );
}
