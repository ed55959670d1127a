// A cube is a string of colour letters in URFDLB order, "-" for blank. Links and saved work hold it.

export const BLANK = "-";
export const FACES = "URFDLB";
export const USUAL_COLOURS = "WRGYOB";
export const COLOURS = {
  W: "white",
  R: "red",
  G: "green",
  Y: "yellow",
  O: "orange",
  B: "blue",
  K: "black",
  P: "purple",
  I: "pink",
  N: "brown",
  E: "grey",
};

export const letterOf = (name) => Object.keys(COLOURS).find((letter) => COLOURS[letter] === name);

export const isCube = (text) =>
  typeof text === "string" && [24, 54].includes(text.length) && [...text].every((letter) => letter === BLANK || COLOURS[letter]);

export const sizeOf = (cube) => Math.sqrt(cube.length / 6);

export const countOf = (stickers, colour) => [...stickers].filter((sticker) => sticker === colour).length;

export const faceOf = (cube, place) => FACES[Math.floor(place / sizeOf(cube) ** 2)];

export function placesOf(cube, face) {
  const area = sizeOf(cube) ** 2;
  return Array.from({ length: area }, (_, n) => FACES.indexOf(face) * area + n);
}

export const isCentre = (cube, place) => sizeOf(cube) === 3 && place % 9 === 4;

export const centreName = (cube, face) => (sizeOf(cube) === 3 ? COLOURS[cube[FACES.indexOf(face) * 9 + 4]] : undefined);

export const blankCube = (size, palette) => [...palette].map((centre) => (size === 3 ? `----${centre}----` : "----")).join("");

export const cleared = (cube) => [...cube].map((colour, place) => (isCentre(cube, place) ? colour : BLANK)).join("");

// The six colours to paint with: the cube's commonest, each unusual one in place of a usual one.
export function paletteOf(cube) {
  const own = Object.keys(COLOURS)
    .sort((a, b) => countOf(cube, b) - countOf(cube, a))
    .slice(0, 6);
  const unusual = own.filter((colour) => !USUAL_COLOURS.includes(colour));
  return [...USUAL_COLOURS].map((colour) => (own.includes(colour) ? colour : unusual.shift())).join("");
}

// As names, so that the server's messages speak of colours and not of letters.
export const requestFor = (cube) => ({ cube: [...cube].map((letter) => COLOURS[letter]).join(" "), layout: FACES, read_as: "state" });
