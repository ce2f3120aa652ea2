// The words of a hint that differ for a finger, which has no keys.
const BY_FINGER = matchMedia("(pointer: coarse)").matches;

/** @param {string} words @param {string} forFinger */
export const forKeys = (words, forFinger = "") => (BY_FINGER ? forFinger : words);

export const Click = forKeys("Click", "Tap");
export const click = Click.toLowerCase();
export const rightClick = forKeys("Space or right click", "A second finger");
