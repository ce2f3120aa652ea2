// Text as the journal's and the gallery's searches compare it.

/** With no case or accents. @param {string} text */
export const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
