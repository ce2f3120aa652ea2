// The buttons at the mat's top right.
import { fit, zoom } from "../camera.js";
import { all, byId } from "../dom.js";

export function showZoom() {
  byId("zoom-in").onclick = () => zoom(1.25);
  byId("zoom-out").onclick = () => zoom(0.8);
  byId("zoom-fit").onclick = fit;
  for (const key of all("#shift"))
    key.onclick = () => {
      key.ariaPressed = `${key.ariaPressed !== "true"}`;
    };
}

/** A tablet has no keys, so the GM's Shift is on the screen. */
export const shiftIsOn = () => document.getElementById("shift")?.ariaPressed === "true";
