// Words for people who hold a cube. The server's messages also serve the command line.

export const FACE_WORDS = { U: "up", R: "right", F: "front", D: "down", L: "left", B: "back" };

const ADVICE_FOR_A_TERMINAL = /\s--[a-z]|`untwist |command line/;

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

export const sentence = (text) => capitalised(text) + (/[.?]$/.test(text) ? "" : ".");

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const lengthOf = (moves) => moves.split(" ").filter(Boolean).length;

const inOrder = (faces) => `with the faces in the order ${[...faces].map((face) => FACE_WORDS[face]).join(", ")}`;

export function layoutInWords(layout) {
  if (/^[URFDLB]{6}$/.test(layout)) return inOrder(layout);
  return layout === "net" ? "as the rows of an unfolded cube" : `in the ${layout}’s order`;
}

export function plainly(text) {
  const [first, ...rest] = text
    .replace(/(?:with )?--layout (\w+)/g, (_, layout) => layoutInWords(layout))
    .replace(/\bwith faces in ([URFDLB]{6}) order/, (_, faces) => inOrder(faces))
    .replace(/^a state\b/, "stickers")
    .split(/(?=[;.:] )/);
  return first + rest.filter((clause) => !ADVICE_FOR_A_TERMINAL.test(clause)).join("");
}
