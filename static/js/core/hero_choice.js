// The fields for making a hero, which the join page and the table share.
import { find } from "./dom.js";

// With endings too, since Windows may have no type for these two.
const PICTURES = "image/png,image/jpeg,image/webp,image/gif,image/avif,image/tiff,.avif,.webp";

/** As the server will crop it. Some formats that it reads a browser cannot. @param {File} file @param {HTMLCanvasElement} canvas */
async function preview(file, canvas) {
  const image = await createImageBitmap(file).catch(() => null);
  canvas.hidden = !image;
  if (!image) return;
  const side = Math.min(image.width, image.height);
  const pen = canvas.getContext("2d");
  pen?.clearRect(0, 0, canvas.width, canvas.height);
  const [left, top] = [(image.width - side) / 2, (image.height - side) / 2];
  pen?.drawImage(image, left, top, side, side, 0, 0, canvas.width, canvas.height);
}

/**
 * Follows the choice in a box whose contents may be replaced, and keeps the picture meanwhile.
 * @param {HTMLElement} box
 */
export function watchHeroChoice(box) {
  /** @type {File | null} */
  let picture = null;
  const chosen = () => {
    const field = box.querySelector("[name=hero]:checked, [name=hero][type=hidden]");
    return field instanceof HTMLInputElement ? field.value : null;
  };
  function show() {
    const own = box.querySelector(".own-hero");
    if (!own) return;
    find("[type=file]", HTMLInputElement, own).accept = PICTURES;
    const alone = chosen() === null && (picture || box instanceof HTMLDialogElement);
    find("[name=hero_name]", HTMLInputElement, own).required = Boolean(alone || chosen() === "new");
    if (!picture) return;
    find(".picture-note", HTMLElement, own).textContent = `Picture: ${picture.name}.`;
    preview(picture, find("canvas", HTMLCanvasElement, own));
  }
  box.addEventListener("click", show);
  box.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.files?.length) [picture] = target.files;
    show();
  });
  show();
  return {
    show,
    /** The one for a new hero, if that is what is chosen. */
    picture: () => ((chosen() ?? "new") === "new" ? picture : null),
  };
}

/**
 * @param {string} url @param {File} picture @param {Record<string, string>} headers
 * @returns {Promise<string>} What went wrong, if anything.
 */
export async function sendPortrait(url, picture, headers) {
  const body = new FormData();
  body.append("file", picture);
  const response = await fetch(url, { method: "POST", headers, body }).catch(() => null);
  if (response?.ok) return "";
  const answer = await response?.json().catch(() => null);
  return answer?.error?.message ?? "The server did not take the picture.";
}
