// Steps through a solution on the 3D cube.

import { Latest, ask } from "./api.js";
import { byId, copy, element, message, setAvailable, setText } from "./dom.js";
import { GOALS } from "./goals.js";
import { gripForMoves } from "./guide.js";
import { Lesson, headingOf, isLesson } from "./lesson.js";
import { letterOf, requestFor } from "./stickers.js";
import { lengthOf, sentence } from "./wording.js";

export class Player {
  #loads = new Latest();
  steps = [];
  at = 0;
  // Raised by every action, so that a turn which was cut short does not finish later.
  action = 0;

  constructor(cube3d, { onStep, onJump }) {
    Object.assign(this, { cube3d, onStep, onJump });
    byId("restart").onclick = () => this.#jump(0);
    byId("back").onclick = () => this.#step(-1);
    byId("next").onclick = () => this.#step(1);
    byId("play").onclick = () => (this.isPlaying ? this.#rest(this.at) : this.#play());
    byId("previous-step").onclick = () => this.#previousStep();
    byId("next-step").onclick = () => this.#nextStep();
    byId("copy-moves").onclick = (event) => copy(event.target, this.steps.map(({ move }) => move).join(" "));
  }

  // Resolves to whether there are moves to follow.
  async show(entry) {
    const signal = this.#loads.renew();
    const { cube, solution, at, byHand } = entry;
    this.#close();
    this.cube3d.show(cube);
    this.goal = GOALS[solution?.goal];
    if (!solution?.length) {
      this.#faceTheGoal(Boolean(this.goal));
      return false;
    }
    // There and back, so that the server words the undoing of each move too.
    const moves = `${solution.solution} (${solution.solution})'`;
    const playback = await ask("play", { ...requestFor(cube), moves }, { signal });
    if (playback?.error) byId("outcome").replaceChildren(message(playback.error, "bad"));
    if (!playback?.steps) return false;
    const { steps } = playback;
    this.entry = entry;
    this.steps = steps.slice(0, steps.length / 2).map((step, n) => ({ ...step, cube: step.stickers.map(letterOf).join(""), undoing: steps.at(-1 - n) }));
    this.lesson = isLesson(solution) ? new Lesson(entry, [cube, ...this.steps.map((step) => step.cube)]) : null;
    this.#listMoves(solution.phases);
    this.#leaveRoomForTheWords();
    byId("by-hand").textContent = byHand && sentence(byHand);
    this.#reveal(true);
    this.cube3d.lookAt("F");
    this.#rest(Math.min(at, this.steps.length));
    return true;
  }

  // Whether the key was one of the player's: an arrow for a move, and with Shift for a lesson's step.
  press({ key, shiftKey }) {
    const ids = { ArrowLeft: ["back", "previous-step"], ArrowRight: ["next", "next-step"] }[key];
    if (!ids || !this.isOpen) return false;
    byId(ids[shiftKey && this.lesson ? 1 : 0]).click();
    return true;
  }

  #listMoves(phases) {
    this.buttons = this.steps.map(({ move, words }, n) => element("button", { title: words, onclick: () => this.#jump(n) }, move));
    const rest = [...this.buttons];
    const parts = phases.flatMap((phase) => [
      element("h3", {}, `${headingOf(phase)}: ${phase.achieved}`),
      element("div", {}, ...rest.splice(0, lengthOf(phase.moves))),
    ]);
    byId("moves").replaceChildren(...parts, element("div", {}, ...rest));
  }

  #close() {
    this.action++;
    this.isPlaying = false;
    this.#faceTheGoal(false);
    this.#reveal(false);
  }

  #reveal(isOpen) {
    this.isOpen = isOpen;
    byId("player").hidden = !isOpen;
    byId("waiting").hidden = isOpen;
    const isTeaching = isOpen && Boolean(this.lesson);
    byId("follow").classList.toggle("teaching", isTeaching);
    byId("play").classList.toggle("primary", !isTeaching);
  }

  #jump(at) {
    this.onJump(at);
    this.#rest(at);
  }

  #rest(at) {
    this.action++;
    this.isPlaying = false;
    this.at = at;
    this.#drawCube();
    this.#drawControls();
  }

  #step(direction) {
    this.isPlaying = false;
    return this.#turn(direction);
  }

  // Resolves to whether the turn ran to its end.
  async #turn(direction) {
    const isUndoing = direction < 0;
    const number = isUndoing ? this.at - 1 : this.at;
    if (!this.steps[number]) return false;
    const turn = isUndoing ? this.steps[number].undoing : this.steps[number];
    const action = ++this.action;
    this.#drawCube(number);
    this.at += direction;
    this.onStep(this.at);
    this.#drawControls(number, isUndoing);
    const milliseconds = (1500 / byId("speed").value) * Math.sqrt(Math.abs(turn.amount));
    await this.cube3d.turn(turn, turn.amount, milliseconds);
    if (action !== this.action) return false;
    this.#drawCube();
    this.#drawControls(this.at, isUndoing);
    return true;
  }

  #previousStep() {
    if (this.at) this.#jump(this.lesson.stepWith(this.at - 1).start);
  }

  // Plays the rest of the step. A second press skips to its end.
  #nextStep() {
    const end = this.isPlaying ? this.lesson.drawn?.end : this.lesson.stepWith(this.at)?.end;
    if (end === undefined) return;
    if (!this.isPlaying) return this.#play(end);
    this.onStep(end);
    this.#rest(end);
  }

  async #play(end = this.steps.length) {
    if (this.at === this.steps.length) this.#jump(0);
    this.isPlaying = true;
    while (await this.#turn(1)) {
      const { action } = this;
      if (this.at === end) return this.#rest(this.at);
      await new Promise((resume) => setTimeout(resume, 2400 / byId("speed").value ** 2));
      if (action !== this.action) return;
    }
  }

  // The moves are worded for one grip, so the view leaves it only after the last of them.
  #faceTheGoal(isWanted) {
    if (isWanted) this.cube3d.lookFrom(this.goal.view);
    else if (this.isFacingTheGoal) this.cube3d.lookAt("F");
    this.isFacingTheGoal = isWanted;
  }

  // A lesson shows the step that move `number` is in.
  #drawCube(number = this.at) {
    const { cube } = this.at ? this.steps[this.at - 1] : this.entry;
    this.cube3d.show(cube, { dim: this.lesson?.draw(cube, number) });
    setText(byId("holding"), this.#holding(cube));
  }

  // For the cube as it is by now, since moves carry its corners about.
  #holding(cube) {
    return `${gripForMoves({ ...this.entry, cube }, Boolean(this.lesson))}. Clockwise is as seen when looking at the face that turns.`;
  }

  #leaveRoomForTheWords() {
    const longest = (texts) => texts.reduce((a, b) => (b.length > a.length ? b : a));
    const { length } = this.steps;
    byId("holding").dataset.longest = longest([this.entry, ...this.steps].map(({ cube }) => this.#holding(cube)));
    byId("words").dataset.longest = longest(this.steps.map(({ words }) => `Move ${length} of ${length}: ${words}.`));
  }

  // `number` is the move that the words describe: the one being made or undone, or else the next.
  #drawControls(number = this.at, isUndoing = false) {
    const step = this.steps[number];
    const which = `${number + 1} of ${this.steps.length}`;
    const words = !step ? "Done." : isUndoing ? `Undo move ${which}: ${step.undoing.words}.` : `Move ${which}: ${step.words}.`;
    const atTheGoal = !step && this.goal ? `${this.goal.words}. The picture has turned to show it.` : "";
    setText(byId("words"), words);
    setText(byId("afterwards"), isUndoing ? `To go on from there, ${step.words}.` : atTheGoal);
    this.#faceTheGoal(Boolean(atTheGoal));
    setText(byId("play"), this.isPlaying ? "Pause" : "Play");
    for (const id of ["restart", "back", "previous-step"]) setAvailable(byId(id), this.at > 0);
    for (const id of ["next", "next-step"]) setAvailable(byId(id), this.at < this.steps.length);
    this.buttons.forEach((button, n) => {
      button.className = n < this.at && n !== number ? "made" : "";
      button.setAttribute("aria-current", n === number ? "step" : "false");
    });
    this.#keepInSight(this.buttons[number]);
  }

  // Scrolls the list of moves alone: the page must stay still under the user's finger.
  #keepInSight(button) {
    if (button) byId("moves").scrollTop = button.offsetTop - 1.3 * button.offsetHeight;
  }
}
