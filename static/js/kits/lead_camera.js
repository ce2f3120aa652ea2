// The GM's camera, sent to the shared screens while there are any.
import { rig, screenBox } from "../core/camera.js";
import { byId } from "../core/dom.js";
import { latestOnly } from "../core/link.js";
import { state, whenNew } from "../core/state.js";

const EVERY_MS = 120;

const toggle = byId("lead");
const sendCamera = latestOnly();
let due = false;

function lead() {
  if (due) return;
  due = true;
  setTimeout(() => {
    due = false;
    // By itself the camera goes to whoever has the turn, who may be hidden.
    const leads = !toggle.hidden && toggle.ariaPressed === "true" && rig.byHand;
    if (leads) sendCamera({ type: "camera", box: screenBox() });
  }, EVERY_MS);
}

/** @param {boolean} watched */
export function offer(watched) {
  toggle.hidden = !watched;
  lead();
}

export function prepare() {
  const { camera } = state;
  toggle.onclick = () => {
    toggle.ariaPressed = `${toggle.ariaPressed !== "true"}`;
    rig.byHand = true;
    lead();
  };
  whenNew(() => [camera.x, camera.y, camera.scale, state.online], lead);
}
