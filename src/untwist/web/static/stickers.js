// A cube is a string of colour letters in URFDLB order, "-" for blank. Links and saved work hold it.

export const BLANK = "-";
export const SIZES = [2, 3, 4, 5, 6, 7];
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
  typeof text === "string" && SIZES.includes(sizeOf(text)) && [...text].every((letter) => letter === BLANK || COLOURS[letter]);

export const sizeOf = (cube) => Math.sqrt(cube.length / 6);

export const countOf = (stickers, colour) => [...stickers].filter((sticker) => sticker === colour).length;

export const faceOf = (cube, place) => FACES[Math.floor(place / sizeOf(cube) ** 2)];

export function placesOf(cube, face) {
  const area = sizeOf(cube) ** 2;
  return Array.from({ length: area }, (_, n) => FACES.indexOf(face) * area + n);
}

export const puzzleOf = (size) => Array(3).fill(size).join("x");

export const hasFixedCentres = (cube) => sizeOf(cube) % 2 === 1;

// The middle sticker of a face, which no turn moves. An even cube has none.
export const isCentre = (cube, place) => place % sizeOf(cube) ** 2 === (sizeOf(cube) ** 2 - 1) / 2;

export const centreName = (cube, face) => COLOURS[cube[placesOf(cube, face).find((place) => isCentre(cube, place))]];

export const blankCube = (size, palette) => cleared([...palette].map((colour) => colour.repeat(size ** 2)).join(""));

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
