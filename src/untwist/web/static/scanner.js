// Gathers six faces, from the camera or from photos, and asks the server for the cube.
// Only the faces' colours are kept, and only until the page is closed.

import { Latest, ask } from "./api.js";
import { Camera } from "./camera.js";
import { byId, element, setAvailable, setText } from "./dom.js";
import { faceOf, letterOf, paletteOf, puzzleOf } from "./stickers.js";
import { FACE_WORDS, capitalised, counted, sentence } from "./wording.js";

// A face is taken once it has been the same for this long, or for longer if it is not clear.
const MILLISECONDS_IF_CLEAR = 500;
const MILLISECONDS_IF_UNCLEAR = 3000;
const MOST_PHOTO_BYTES = 50_000_000;

const commonest = (values) => values.toSorted((a, b) => values.filter((v) => v === b).length - values.filter((v) => v === a).length)[0];

const forServer = ({ name, readings, clear }) => ({ name, readings, clear });

const dataUrlOf = (file) =>
  new Promise((resolve) => Object.assign(new FileReader(), { onloadend: (event) => resolve(event.target.result) }).readAsDataURL(file));

async function faceIn(file, size, signal) {
  if (file.size > MOST_PHOTO_BYTES) return { error: `it has more than ${MOST_PHOTO_BYTES / 1e6} MB` };
  const photo = await dataUrlOf(file);
  return photo ? ask("face", { photo, size }, { signal }) : { error: "it could not be opened" };
}

export class Scanner {
  #faces = Array(6).fill(null);
  // After a scan: the side of the cube that each face is, and whether it has a doubtful sticker.
  #sides = [];
  #task = new Latest();
  #camera = new Camera();
  #usesCamera = false;
  #inView = null;

  constructor({ onCube }) {
    this.onCube = onCube;
    this.slots = this.#faces.map((_, number) =>
      element("button", { onclick: () => this.#takeAgain(number) }, element("span", { className: "miniature" }), element("span")),
    );
    byId("taken").replaceChildren(...this.slots);
    byId("scan-camera").onclick = () => this.#begin(() => this.#watch());
    byId("scan-photos").onclick = () => this.#begin(() => this.#choose());
    byId("scan-again").onclick = () => this.#open("choose the face to take again");
    byId("use-camera").onclick = () => this.#watch();
    byId("choose-photos").onclick = () => this.#choose();
    byId("photos").onchange = ({ target }) => this.#read([...target.files]);
    byId("take").onclick = () => this.#inView && this.#take(this.#inView);
    byId("scan-size").onchange = byId("scan-restart").onclick = () => this.#begin(() => this.#usesCamera && this.#watch());
    byId("scan-close").onclick = () => byId("scanner").close();
    byId("scanner").onclose = () => this.#task.renew();
  }

  get #taken() {
    return this.#faces.filter(Boolean);
  }

  get #size() {
    return this.#taken[0]?.size ?? (Number(byId("scan-size").value) || null);
  }

  #begin(next) {
    this.#task.renew();
    this.#faces.fill(null);
    this.#sides = [];
    this.#open("choose six photos, one of each face, in any order and any way up");
    next();
  }

  #open(words) {
    if (!byId("scanner").open) byId("scanner").showModal();
    this.#say(words);
    this.#draw();
  }

  #takeAgain(number) {
    if (!this.#faces[number]) return;
    this.#faces[number] = null;
    this.#sides[number] = null;
    this.#open("choose another photo of that face, or use the camera");
    if (this.#usesCamera) this.#watch();
  }

  async #watch() {
    if (this.#taken.length === 6) return this.#say("choose the face to take again");
    const signal = this.#task.renew();
    this.#usesCamera = true;
    this.#say("waiting for the camera");
    const excuse = await this.#camera.start(signal, () => this.#fail("the camera was disconnected"));
    if (signal.aborted) return;
    if (excuse) return this.#fail(excuse);
    this.#draw();
    let steady = null;
    while (!signal.aborted) {
      const photo = await this.#camera.nextFrame();
      const taken = this.#taken;
      const others = (steady ? [...taken, steady] : taken).map(forServer);
      const face = await ask("face", { photo, size: this.#size, others }, { signal });
      if (face?.error) return this.#fail(face.error);
      // A face that was taken by hand meanwhile has not been compared with this one.
      if (face) steady = taken.length === this.#taken.length ? this.#consider(face, steady) : null;
    }
  }

  // Gives the face that is being held steady, if any.
  #consider(face, steady) {
    const count = this.#taken.length;
    const isNew = face.found && !face.alike.slice(0, count).includes(true);
    this.#inView = face.found ? face : null;
    this.#camera.outline(face.corners, isNew && face.clear);
    setAvailable(byId("take"), face.found);
    if (!face.found) this.#say(`show ${count ? "another" : "any"} face to the camera, any way up`);
    else if (!isNew) this.#say(`this face is taken. Show another: ${count} of 6 are done`);
    else if (!face.alike[count]) return { ...face, since: performance.now() };
    else if (performance.now() - steady.since > (face.clear ? MILLISECONDS_IF_CLEAR : MILLISECONDS_IF_UNCLEAR)) this.#take(face);
    else {
      this.#say(face.clear ? "hold it still" : "show the whole face, with no fingers or glare on it");
      return steady;
    }
    return null;
  }

  #take(face) {
    const number = this.#faces.indexOf(null);
    this.#faces[number] = { ...face, name: `face ${number + 1}` };
    this.#inView = null;
    this.#draw();
    if (this.#taken.length === 6) this.#finish();
  }

  #choose() {
    this.#task.renew();
    this.#usesCamera = false;
    this.#draw();
    byId("photos").value = "";
    byId("photos").click();
  }

  async #read(files) {
    const signal = this.#task.renew();
    if (files.length === 6) [this.#faces, this.#sides] = [Array(6).fill(null), []];
    const room = 6 - this.#taken.length;
    if (!room) return this.#fail("choose the face to take again, or six new photos");
    if (files.length > room) return this.#fail(`you chose ${counted(files.length, "photo")}, but ${counted(room, "face")} to go`);
    this.#say(`looking at ${counted(files.length, "photo")}`);
    const first = await Promise.all(files.map((file) => faceIn(file, this.#size, signal)));
    const size = this.#size ?? commonest(first.filter((face) => face?.found).map((face) => face.size));
    const faces = await Promise.all(first.map((face, n) => (face?.error || face?.size === size ? face : faceIn(files[n], size, signal))));
    if (signal.aborted) return;
    const faults = [];
    faces.forEach((face, n) => {
      const { name } = files[n];
      if (face.found) this.#faces[this.#faces.indexOf(null)] = { ...face, name };
      else faults.push(face.error ? `Could not use ${name}: ${face.error}` : `No face of a ${size ? puzzleOf(size) : "cube"} was found in ${name}`);
    });
    this.#draw();
    if (this.#taken.length === 6) return this.#finish();
    this.#say([...faults, `Choose ${counted(6 - this.#taken.length, "more photo")}`].join(". "), faults.length > 0);
  }

  async #finish() {
    const signal = this.#task.renew();
    this.#say("working out the colours");
    this.#draw();
    const scan = await ask("scan", { faces: this.#faces.map(forServer) }, { signal });
    if (!scan) return;
    if (scan.error) return this.#fail(`this cannot be a cube: ${scan.error}. Choose the face to take again`);
    const cube = scan.colours.map(letterOf).join("");
    this.#sides = [...scan.order].map((face) => ({ face, isDoubtful: scan.doubtful.some((place) => faceOf(cube, place) === face) }));
    byId("scanner").close();
    byId("scan-again").hidden = false;
    this.onCube({ cube, palette: paletteOf(cube), origin: `scanned. ${scan.hold}`, doubtful: scan.doubtful, doubts: scan.notes.join(" ") });
  }

  #fail(words) {
    this.#task.renew();
    this.#say(words, true);
    this.#draw();
  }

  #say(words, isFault = false) {
    setText(byId("scan-words"), sentence(words));
    byId("scan-words").classList.toggle("bad", isFault);
  }

  #draw() {
    byId("take").hidden = byId("view").hidden;
    byId("use-camera").hidden = !byId("view").hidden;
    this.slots.forEach((button, number) => {
      const [face, side] = [this.#faces[number], this.#sides[number]];
      const [miniature, label] = button.children;
      miniature.style.setProperty("--size", face?.size ?? 1);
      miniature.replaceChildren(...(face?.readings ?? [null]).map(() => element("span")));
      face?.readings.forEach((rgb, n) => (miniature.children[n].style.background = `rgb(${rgb})`));
      setText(label, side ? capitalised(FACE_WORDS[side.face]) : `${number + 1}`);
      button.dataset.state = !face ? "to take" : side?.isDoubtful || !face.clear ? "to check" : "taken";
      button.title = face ? `${face.name}: take it again` : "";
      button.setAttribute("aria-label", `Face ${label.textContent}, ${button.dataset.state}`);
      setAvailable(button, Boolean(face));
    });
  }
}
