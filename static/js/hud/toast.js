import { byId } from "../dom.js";

const box = byId("toast");
let pointer = [innerWidth / 2, innerHeight / 2];
let timer = 0;

for (const type of /** @type {const} */ (["pointerdown", "pointerup"])) {
  addEventListener(
    type,
    (event) => {
      pointer = [event.clientX, event.clientY];
    },
    true,
  );
}

addEventListener("keydown", () => {
  pointer = [innerWidth / 2, innerHeight / 2];
});

/** Say why something was refused, beside where the user last pressed. @param {string} message */
export function toast(message) {
  box.textContent = message[0].toUpperCase() + message.slice(1);
  box.hidden = false;
  const [width, height] = [box.offsetWidth, box.offsetHeight];
  box.style.left = `${Math.max(8, Math.min(innerWidth - width - 8, pointer[0] - width / 2))}px`;
  box.style.top = `${pointer[1] > height + 44 ? pointer[1] - height - 36 : pointer[1] + 28}px`;
  clearTimeout(timer);
  timer = setTimeout(
    () => {
      box.hidden = true;
    },
    2500 + message.length * 40,
  );
}
