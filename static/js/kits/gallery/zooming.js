// Zooming and panning a picture in its frame, by wheel, drag, pinch or key.
/** @import {Point} from "../../core/types.js" */

const MOST = 12;
const KEY_STEP = 80;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** The picture is laid out to fit its frame, and is moved from there. @param {HTMLElement} frame @param {HTMLImageElement} image */
export function zooming(frame, image) {
  let [scale, x, y] = [1, 0, 0];
  /** Where each finger is, from the middle of the frame. @type {Map<number, Point>} */
  const fingers = new Map();

  /** A very long picture must still come to its own pixels. */
  const most = () => Math.max(MOST, (2 * image.naturalWidth) / (image.offsetWidth || 1));

  /** It never leaves a gap at an edge that it could fill. @param {Point} by */
  function pan([dx, dy]) {
    /** @param {number} at @param {number} size @param {number} room */
    const kept = (at, size, room) =>
      Math.sign(at) * Math.min(Math.abs(at), Math.max(0, size * scale - room) / 2);
    x = kept(x + dx, image.offsetWidth, frame.clientWidth);
    y = kept(y + dy, image.offsetHeight, frame.clientHeight);
    image.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    frame.classList.toggle("zoomed", scale > 1);
  }

  /** @param {number} by @param {Point} about What stays put. */
  function zoom(by, [px, py] = [0, 0]) {
    const factor = Math.max(1, Math.min(most(), scale * by)) / scale;
    scale *= factor;
    pan([(x - px) * (factor - 1), (y - py) * (factor - 1)]);
  }

  function fit() {
    scale = 1;
    pan([-x, -y]);
  }

  /** @param {MouseEvent} event @returns {Point} */
  function pointOf({ clientX, clientY }) {
    const { left, top, width, height } = frame.getBoundingClientRect();
    return [clientX - left - width / 2, clientY - top - height / 2];
  }

  function grip() {
    const [first, second] = fingers.values();
    const [[ax, ay], [bx, by]] = [first, second ?? first];
    return { x: (ax + bx) / 2, y: (ay + by) / 2, spread: Math.hypot(ax - bx, ay - by) };
  }

  frame.onpointerdown = (event) => {
    if (event.button) return;
    frame.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pointOf(event));
  };
  frame.onpointermove = (event) => {
    if (!event.buttons || !fingers.has(event.pointerId)) return;
    const was = grip();
    fingers.set(event.pointerId, pointOf(event));
    const now = grip();
    if (was.spread && now.spread) zoom(now.spread / was.spread, [was.x, was.y]);
    pan([now.x - was.x, now.y - was.y]);
  };
  frame.onlostpointercapture = ({ pointerId }) => fingers.delete(pointerId);
  frame.ondblclick = (event) => (scale > 1 ? fit() : zoom(2.5, pointOf(event)));
  frame.onwheel = (event) => {
    event.preventDefault();
    // A pinch on a trackpad comes with Ctrl, and in small steps.
    const pixels = Math.max(
      -100,
      Math.min(100, event.deltaY * (event.deltaMode ? 33 : event.ctrlKey ? 5 : 1)),
    );
    zoom(Math.exp(-pixels / 400), pointOf(event));
  };
  new ResizeObserver(() => pan([0, 0])).observe(frame);

  /** Whether it had a use for the key. @param {string} key */
  function press(key) {
    if (Object.hasOwn(ARROWS, key)) pan([ARROWS[key][0] * KEY_STEP, ARROWS[key][1] * KEY_STEP]);
    else if (key === "+" || key === "=") zoom(1.4);
    else if (key === "-") zoom(1 / 1.4);
    else if (key === "0") fit();
    else return false;
    return true;
  }

  return { press, fit };
}
