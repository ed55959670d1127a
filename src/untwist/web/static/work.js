// What the cube tab shows, as one value, with the ways back to earlier ones.

import { isLesson } from "./lesson.js";
import { saved } from "./saved.js";
import { USUAL_COLOURS, blankCube, isCube } from "./stickers.js";
import { lengthOf } from "./wording.js";

const MOST_UNDONE = 200;
// A lesson's words are long, and the browser's storage is small.
const MOST_LESSONS_SAVED = 3;
const NO_SOLUTION = { solution: null, at: 0 };
const START = {
  cube: blankCube(3, USUAL_COLOURS),
  palette: USUAL_COLOURS,
  // Whether the colours only stand for symbols that named none.
  hasStandIns: false,
  // Where the cube came from, and what must be done to the real one before it matches.
  origin: "",
  byHand: "",
  // The stickers that a scan was not sure of, and why.
  doubtful: [],
  doubts: "",
  method: "quick",
  side: "",
  // `at` counts the moves of the solution that have been made.
  ...NO_SOLUTION,
};

const restored = (entries) =>
  (Array.isArray(entries) ? entries : []).filter((entry) => isCube(entry?.cube)).map((entry) => ({ ...START, ...entry }));

const choiceIn = ({ method, side }) => ({ method, side });

const isUnderWay = ({ solution, at }) => at > 0 && at < lengthOf(solution?.solution ?? "");

// The entries nearest to now are last. Older lessons are saved as cubes alone, to be asked for again.
function toSave(entries) {
  const dropped = entries.filter(({ solution }) => isLesson(solution)).slice(0, -MOST_LESSONS_SAVED);
  return entries.map((entry) => (dropped.includes(entry) ? { ...entry, ...NO_SOLUTION } : entry));
}

export const haveOneSolution = (a, b) => a.cube === b.cube && a.method === b.method && a.solution?.solution === b.solution?.solution;

export class Work {
  constructor(onChange) {
    const { now, past, future, bookmark } = saved.get("cube") ?? {};
    this.onChange = onChange;
    this.now = restored([now])[0] ?? START;
    this.past = restored(past);
    this.future = restored(future);
    // The place in a solution that the user left: their real cube is probably still there.
    this.bookmark = restored([bookmark])[0];
  }

  // A different cube, which keeps nothing of this one unless `parts` says so.
  enter(parts) {
    const entry = { ...START, ...choiceIn(this.now), ...parts };
    if (entry.cube === this.now.cube && entry.palette === this.now.palette) this.#show({ ...this.now, ...parts });
    else this.#goOnTo(entry);
  }

  // The same cube without its solution.
  unsolve(parts = {}) {
    const entry = { ...this.now, ...NO_SOLUTION, ...parts };
    if (this.now.solution) this.#goOnTo(entry);
    else this.#show(entry);
  }

  keepSolution(solution) {
    this.#show({ ...this.now, solution, at: 0 });
  }

  stepTo(at) {
    this.bookmark = undefined;
    this.#moveTo(at);
  }

  jumpTo(at) {
    if (at === this.now.at) return;
    if (isUnderWay(this.now) && !(this.bookmark && haveOneSolution(this.bookmark, this.now))) this.bookmark = this.now;
    this.#moveTo(at);
  }

  returnToBookmark() {
    if (haveOneSolution(this.bookmark, this.now)) this.#show(this.bookmark);
    else this.#goOnTo(this.bookmark);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  #travel(from, to) {
    if (!from.length) return;
    const entry = from.pop();
    to.push(this.now);
    this.#show(entry.solution ? entry : { ...entry, ...choiceIn(this.now) });
  }

  #goOnTo(entry) {
    this.past = [...this.past, this.now].slice(-MOST_UNDONE);
    this.future = [];
    this.#show(entry);
  }

  #show(entry) {
    const isMarked = this.bookmark && haveOneSolution(this.bookmark, this.now);
    if (isUnderWay(this.now) && !isMarked) this.bookmark = this.now;
    this.now = entry;
    this.#moveTo(entry.at);
    this.onChange();
  }

  #moveTo(at) {
    this.now = { ...this.now, at };
    if (this.bookmark?.at === at && haveOneSolution(this.bookmark, this.now)) this.bookmark = undefined;
    const { now, past, future, bookmark } = this;
    saved.set("cube", { now, past: toSave(past), future: toSave(future), bookmark });
  }
}
