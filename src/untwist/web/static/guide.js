// Leads the user round the cube: which face to copy, and how to hold the cube for it.

import { byId, element, setText } from "./dom.js";
import { BLANK, COLOURS, centreName, hasFixedCentres, placesOf, sizeOf } from "./stickers.js";
import { FACE_WORDS, capitalised } from "./wording.js";

export const COPYING_ORDER = "FRBLUD";
// Which face is on top while each is copied.
const ABOVE = { U: "B", L: "U", F: "U", R: "U", B: "U", D: "F" };
const FROM_THE_FRONT = {
  F: "Choose any face to be the front from now on",
  R: "From the front, turn the whole cube so that its right side faces you",
  B: "From the front, turn the whole cube round so that its back faces you",
  L: "From the front, turn the whole cube so that its left side faces you",
  U: "From the front, tip the top towards you",
  D: "From the front, tip the top away from you",
};

// By the centres' colours, where there are any and they are the real cube's.
function gripByCentres({ cube, hasStandIns }, face) {
  const [facing, above] = [centreName(cube, face), centreName(cube, ABOVE[face])];
  return facing && above && facing !== above && !hasStandIns ? `Hold the ${facing} centre towards you, with ${above} on top` : null;
}

// Every corner is unlike the others, so one of them says how a cube with no fixed centres is held.
function gripByCorner({ cube, hasStandIns }) {
  if (hasStandIns || hasFixedCentres(cube)) return null;
  const places = [placesOf(cube, "U").at(-1), placesOf(cube, "F")[sizeOf(cube) - 1], placesOf(cube, "R")[0]];
  const [top, front, right] = places.map((place) => COLOURS[cube[place]]);
  return `This cube has no fixed centres. Hold its ${top}, ${front} and ${right} corner at the top right, with ${front} towards you and ${top} on top`;
}

export function gripForMoves(entry, isTurnedOver) {
  const otherwise = isTurnedOver ? "Hold the cube as the picture shows" : "Hold the cube as when you copied its front face";
  return gripByCentres(entry, "F") ?? gripByCorner(entry) ?? otherwise;
}

function gripForCopying(entry, face) {
  const isFree = face === "F" && !hasFixedCentres(entry.cube);
  return isFree ? "With no fixed centres, choose any front and top, keep to them" : (gripByCentres(entry, face) ?? FROM_THE_FRONT[face]);
}

export class Guide {
  constructor(onFace) {
    this.buttons = [...COPYING_ORDER].map((face) =>
      element("button", { onclick: () => onFace(face) }, element("span", { className: "miniature" }), element("span")),
    );
    byId("faces").replaceChildren(...this.buttons);
  }

  draw(entry, active, faulty) {
    const { cube } = entry;
    this.buttons.forEach((button, number) => {
      const face = COPYING_ORDER[number];
      const places = placesOf(cube, face);
      const [miniature, name] = button.children;
      if (miniature.children.length !== places.length) miniature.replaceChildren(...places.map(() => element("span")));
      places.forEach((place, n) => (miniature.children[n].dataset.colour = cube[place]));
      const isWhole = places.every((place) => cube[place] !== BLANK);
      const state = places.some((place) => faulty.has(place)) ? "to check" : isWhole ? "painted" : "to paint";
      button.dataset.state = state;
      setText(name, capitalised(FACE_WORDS[face]));
      button.setAttribute("aria-label", `${name.textContent}, ${state}`);
      button.setAttribute("aria-pressed", face === active);
    });
    byId("faces").style.setProperty("--size", sizeOf(cube));
    setText(byId("step"), `Face ${COPYING_ORDER.indexOf(active) + 1} of 6: ${FACE_WORDS[active]}.`);
    setText(byId("hold"), `${gripForCopying(entry, active)}, and copy what you see.`);
  }
}
