// The net that is painted, by tap or by key.

import { byId, element, setText } from "./dom.js";
import { COPYING_ORDER, Guide } from "./guide.js";
import { BLANK, COLOURS, FACES, countOf, faceOf, hasFixedCentres, isCentre, placesOf, sizeOf } from "./stickers.js";
import { FACE_WORDS } from "./wording.js";

const ON_NET = { U: [0, 1], L: [1, 0], F: [1, 1], R: [1, 2], B: [1, 3], D: [2, 1] };
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
// Where a whole net's stickers would be too small to hit, one face is shown at a time.
const NARROW = matchMedia("(max-width: 36rem), (pointer: coarse) and (52rem <= width <= 70rem)");
const LARGEST_WHOLE_NET = 4;

export class Editor {
  faulty = new Set();
  isLocked = false;

  constructor({ onPaint, onFace }) {
    Object.assign(this, { onPaint, onFace });
    this.guide = new Guide((face) => this.#selectFace(face));
    this.brush = 0;
    this.brushes = [...FACES].map((_, number) => {
      const onclick = () => {
        this.brush = number;
        this.#draw();
      };
      return element("button", { onclick });
    });
    byId("palette").replaceChildren(...this.brushes);
    // The focus moves on the click instead, so that nothing changes under a pressed pointer.
    byId("net").onmousedown = (event) => event.preventDefault();
    NARROW.onchange = () => this.#draw();
  }

  get #cube() {
    return this.entry.cube;
  }

  show(entry) {
    const before = this.entry?.cube ?? "";
    this.entry = entry;
    if (before === entry.cube) return this.#draw();
    this.faulty = new Set();
    if (before.length !== entry.cube.length) this.#build();
    const changed = [...entry.cube].flatMap((colour, place) => (colour === before[place] ? [] : [place]));
    this.isCorrection = changed.length === 1 && !before.includes(BLANK);
    const order = this.#typingOrder();
    this.#select(changed.length === 1 ? changed[0] : (order.find((place) => entry.cube[place] === BLANK) ?? order[0]));
  }

  // Goes to a marked face, unless the user is in the middle of correcting this one.
  mark(faulty) {
    const isNews = faulty.size && !this.faulty.size && !this.isCorrection;
    this.faulty = faulty;
    if (isNews) this.#select(this.#allInOrder().find((place) => faulty.has(place)));
    else this.#draw();
  }

  lock(isLocked) {
    this.isLocked = isLocked;
    byId("enter").classList.toggle("locked", isLocked);
    this.#draw();
  }

  // Whether the key was one of the net's.
  press(key) {
    if (this.isLocked) return false;
    const place = this.selected;
    if (ARROWS[key]) {
      const wanted = this.cells[place].at.map((value, axis) => value + ARROWS[key][axis]);
      this.#focus(this.cells.findIndex(({ at }) => `${at}` === `${wanted}`));
    } else if (key.length === 1 && this.entry.palette.includes(key.toUpperCase())) {
      this.#paint(place, key.toUpperCase());
      this.#focus(this.#typedBeside(place, 1));
    } else if (key === "Backspace" || key === "Delete") {
      this.#focus(key === "Backspace" && this.#cube[place] === BLANK ? this.#typedBeside(place, -1) : place);
      this.#paint(this.selected, BLANK);
    } else {
      return false;
    }
    return true;
  }

  #allInOrder() {
    return [...COPYING_ORDER].flatMap((face) => placesOf(this.#cube, face));
  }

  // Centres that have a colour are skipped, but for the one that typing starts `from`.
  #typingOrder(from) {
    return this.#allInOrder().filter((place) => place === from || !isCentre(this.#cube, place) || this.#cube[place] === BLANK);
  }

  #typedBeside(place, direction) {
    const order = this.#typingOrder(place);
    return order[order.indexOf(place) + direction] ?? place;
  }

  #build() {
    const size = sizeOf(this.#cube);
    this.cells = [];
    const faces = [...FACES].map((face) => {
      const box = element("div", { className: "face" });
      box.style.setProperty("--area", face);
      placesOf(this.#cube, face).forEach((place, n) => {
        const [row, column] = [Math.floor(n / size), n % size];
        const onfocus = () => place === this.selected || this.#select(place);
        const button = box.appendChild(element("button", { onclick: () => this.#tap(place), onfocus }));
        if (isCentre(this.#cube, place)) Object.assign(button, { className: "centre", title: "A centre. Paint it if yours differs." });
        const at = [ON_NET[face][0] * size + row, ON_NET[face][1] * size + column];
        this.cells.push({ button, face, at, name: `${FACE_WORDS[face]} face, row ${row + 1}, column ${column + 1}` });
      });
      return box;
    });
    byId("net").style.setProperty("--size", size);
    byId("net").replaceChildren(...faces);
  }

  #tap(place) {
    if (this.isLocked) return byId("unlock").focus();
    const wasBlank = this.#cube[place] === BLANK;
    this.#select(place);
    this.cells[place].button.focus({ preventScroll: true });
    this.#paint(place, this.entry.palette[this.brush]);
    const blanks = this.#allInOrder().filter((other) => this.#cube[other] === BLANK);
    const isFaceDone = wasBlank && blanks.every((other) => faceOf(this.#cube, other) !== faceOf(this.#cube, place));
    if (isFaceDone && blanks.length) this.#select(blanks[0]);
  }

  #selectFace(face) {
    const places = placesOf(this.#cube, face);
    this.#select(places.find((place) => this.#cube[place] === BLANK || this.faulty.has(place)) ?? places[0]);
  }

  #select(place) {
    const hadFocus = byId("net").contains(document.activeElement);
    this.selected = place;
    this.#draw();
    if (hadFocus) this.cells[place].button.focus({ preventScroll: true });
    this.onFace(this.cells[place].face);
  }

  #focus(place) {
    if (place < 0) return;
    this.#select(place);
    this.cells[place].button.focus();
  }

  #paint(place, colour) {
    if (this.#cube[place] !== colour) this.onPaint(this.#cube.slice(0, place) + colour + this.#cube.slice(place + 1));
  }

  #draw() {
    const { cube, palette } = this.entry;
    const { face: active } = this.cells[this.selected];
    this.cells.forEach(({ button, face, name }, place) => {
      const colour = cube[place];
      const isFaulty = this.faulty.has(place);
      button.dataset.colour = colour;
      setText(button, colour === BLANK ? "" : colour);
      button.tabIndex = place === this.selected ? 0 : -1;
      button.classList.toggle("faulty", isFaulty);
      button.setAttribute("aria-label", `${name}: ${COLOURS[colour] ?? "blank"}${isFaulty ? ", faulty" : ""}`);
      button.parentNode.classList.toggle("active", face === active);
    });
    this.brushes.forEach((button, number) => {
      const colour = palette[number];
      const left = cube.length / 6 - countOf(cube, colour);
      button.dataset.colour = colour;
      setText(button, `${COLOURS[colour]}\n${Math.abs(left)} ${left < 0 ? "over" : "left"}`);
      button.setAttribute("aria-pressed", number === this.brush);
    });
    setText(byId("letters"), [...palette].join(" "));
    byId("centres").hidden = !hasFixedCentres(cube);
    byId("no-centres").hidden = hasFixedCentres(cube);
    byId("enter").classList.toggle("one-face", NARROW.matches || sizeOf(cube) > LARGEST_WHOLE_NET);
    this.guide.draw(this.entry, active, this.faulty);
  }
}
