// The cube in CSS transforms. It only draws: the colours after a move come from the server.

import { element } from "./dom.js";

// In CSS, y points down. `cell` finds the cubie that carries a face's row and column.
const FACES = {
  U: { normal: [0, -1, 0], turn: "rotateX(90deg)", view: [-62, -12], cell: (r, c, n) => [c, 0, r] },
  R: { normal: [1, 0, 0], turn: "rotateY(90deg)", view: [-18, -108], cell: (r, c, n) => [n, r, n - c] },
  F: { normal: [0, 0, 1], turn: "", view: [-24, -30], cell: (r, c, n) => [c, r, n] },
  D: { normal: [0, 1, 0], turn: "rotateX(-90deg)", view: [62, -12], cell: (r, c, n) => [c, n, n - r] },
  L: { normal: [-1, 0, 0], turn: "rotateY(-90deg)", view: [-18, 72], cell: (r, c, n) => [0, r, c] },
  B: { normal: [0, 0, -1], turn: "rotateY(180deg)", view: [-18, -198], cell: (r, c, n) => [n - c, r, 0] },
};
const ARROWS = { ArrowLeft: [0, -15], ArrowRight: [0, 15], ArrowUp: [15, 0], ArrowDown: [-15, 0] };
const units = (count) => `calc(var(--edge) / var(--size) * ${count})`;

const cellsOf = (size) =>
  Object.values(FACES).flatMap(({ cell }) => Array.from({ length: size * size }, (_, n) => cell(Math.floor(n / size), n % size, size - 1)));

// The places of each piece's stickers.
export function piecesOf(size) {
  const pieces = {};
  cellsOf(size).forEach((cell, place) => (pieces[cell] ??= []).push(place));
  return Object.values(pieces);
}

export class Cube3D {
  constructor(scene) {
    this.cube = scene.appendChild(element("div", { className: "cube" }));
    this.lookAt("F");
    scene.addEventListener("pointerdown", (event) => {
      scene.setPointerCapture(event.pointerId);
      scene.classList.add("dragged");
      this.grabbed = event;
    });
    scene.addEventListener("lostpointercapture", () => scene.classList.remove("dragged"));
    scene.addEventListener("pointermove", (event) => {
      if (!scene.hasPointerCapture(event.pointerId)) return;
      this.#turnView((this.grabbed.clientY - event.clientY) / 2, (event.clientX - this.grabbed.clientX) / 2);
      this.grabbed = event;
    });
    scene.addEventListener("keydown", (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      this.#turnView(...ARROWS[event.key]);
    });
  }

  lookAt(face) {
    this.lookFrom(FACES[face].view);
  }

  lookFrom([pitch, yaw]) {
    Object.assign(this, { pitch, yaw });
    this.#turnView(0, 0);
  }

  show(stickers, { faulty, dim } = {}) {
    this.cube.getAnimations({ subtree: true }).forEach((running) => running.id === "turn" && running.cancel());
    if (this.stickers?.length !== stickers.length) this.#build(Math.sqrt(stickers.length / 6));
    this.stickers.forEach((sticker, place) => {
      sticker.dataset.colour = stickers[place];
      sticker.classList.toggle("faulty", Boolean(faulty?.has(place)));
      sticker.classList.toggle("dim", Boolean(dim?.has(place)));
    });
  }

  // Resolves when the turn has ended, or when `show` has cut it short.
  turn({ side, first, last }, amount, milliseconds) {
    const { normal } = FACES[side];
    const layerOf = ({ at }) => (this.size + 1) / 2 - at.reduce((sum, x, axis) => sum + x * normal[axis], 0);
    const turning = this.cubies.filter((cubie) => first <= layerOf(cubie) && layerOf(cubie) <= last);
    const animations = turning.map(({ node }) =>
      node.animate(
        [0, 90 * amount].map((angle) => ({ transform: `rotate3d(${normal}, ${angle}deg) ${node.style.transform}` })),
        { id: "turn", duration: milliseconds, easing: "ease-in-out", fill: "forwards" },
      ),
    );
    return Promise.allSettled(animations.map((animation) => animation.finished));
  }

  #turnView(pitch, yaw) {
    this.pitch = Math.max(-90, Math.min(90, this.pitch + pitch));
    this.yaw += yaw;
    this.cube.style.transform = `rotateX(${this.pitch}deg) rotateY(${this.yaw}deg)`;
  }

  #build(size) {
    const cubies = new Map();
    const cubieAt = (cell) => {
      if (!cubies.has(`${cell}`)) {
        const at = cell.map((index) => index - (size - 1) / 2);
        const sides = Object.values(FACES).map(({ turn }) => {
          const side = element("div", { className: "side" });
          side.style.transform = `${turn} translateZ(${units(0.5)})`;
          return side;
        });
        const node = element("div", { className: "cubie" }, ...sides);
        node.style.transform = `translate3d(${at.map(units)})`;
        cubies.set(`${cell}`, { at, node });
      }
      return cubies.get(`${cell}`).node;
    };
    this.stickers = cellsOf(size).map((cell, place) => cubieAt(cell).children[Math.floor(place / size ** 2)]);
    this.size = size;
    this.cubies = [...cubies.values()];
    this.cube.style.setProperty("--size", size);
    this.cube.replaceChildren(...this.cubies.map(({ node }) => node));
  }
}
