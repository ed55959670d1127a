// The cube tab. Every control changes `work`, and every part is drawn from it.

import { Latest } from "./api.js";
import { Cube3D } from "./cube3d.js";
import { byId, copy, setAvailable, setText } from "./dom.js";
import { Editor } from "./editor.js";
import { drawMethods, isForPeople } from "./methods.js";
import { Player } from "./player.js";
import { linkTo, read, textInOwnLink } from "./reading.js";
import { Report } from "./report.js";
import { saved } from "./saved.js";
import { Scanner } from "./scanner.js";
import { Solver, isUnproved } from "./solver.js";
import { USUAL_COLOURS, blankCube, cleared, sizeOf } from "./stickers.js";
import { Work, haveOneSolution } from "./work.js";

const work = new Work(show);
const readings = new Latest();
const cube3d = new Cube3D(byId("scene"));
const player = new Player(cube3d, {
  onStep: (at) => {
    work.stepTo(at);
    drawWaysBack();
  },
  onJump: (at) => {
    work.jumpTo(at);
    drawWaysBack();
  },
});
const editor = new Editor({
  onPaint: (cube) => {
    const { doubtful, doubts, cube: before } = work.now;
    const left = doubtful.filter((place) => cube[place] === before[place]);
    amend({ cube, doubtful: left, doubts: left.length ? doubts : "" });
  },
  onFace: (face) => work.now.solution || cube3d.lookAt(face),
});
const report = new Report({
  onVerdict: (isWorthSolving, faulty) => {
    setAvailable(byId("solve"), isWorthSolving);
    setAvailable(byId("teach"), isWorthSolving);
    editor.mark(faulty);
    if (!player.isOpen) cube3d.show(work.now.cube, { faulty });
  },
  onRepair: (parts) => {
    amend(parts);
    byId("solve").focus({ preventScroll: true });
  },
  onRead: enter,
});
const solver = new Solver({
  onSearching: (isSearching) => editor.lock(isSearching || work.now.solution?.length > 0),
  onSolution: (solution) => {
    work.keepSolution(solution);
    goToTheMoves();
  },
});
let hasMovesToFollow = Promise.resolve(false);

const size = () => sizeOf(work.now.cube);

function show() {
  const { cube, palette } = work.now;
  readings.renew();
  byId("size").value = size();
  drawMethods(work.now);
  const isClear = cube === cleared(cube);
  byId("usual").hidden = !isClear || (palette === USUAL_COLOURS && cube === blankCube(size(), palette));
  editor.show(work.now);
  solver.show(work.now);
  hasMovesToFollow = player.show(work.now);
  drawWaysBack();
  report.show(work.now);
}

function drawWaysBack() {
  const { bookmark, now, past, future } = work;
  setAvailable(byId("undo"), past.length > 0);
  setAvailable(byId("redo"), future.length > 0);
  byId("return").hidden = !bookmark;
  if (bookmark) setText(byId("return"), `Return to move ${bookmark.at + 1}${haveOneSolution(bookmark, now) ? "" : " of the earlier solution"}`);
}

// Other stickers in the same colours.
function amend(parts) {
  const { palette, hasStandIns } = work.now;
  work.enter({ palette, hasStandIns, ...parts });
}

async function enter(request, parts = {}) {
  const result = await read(request, size(), readings.renew());
  if (!result) return;
  if (result.failure) {
    work.unsolve();
    return report.showFailure(result.failure, result.offers);
  }
  report.offer(result.entry.cube, result.offers);
  work.enter({ ...result.entry, ...parts });
  byId("report").scrollIntoView({ block: "nearest" });
  // Out of the box, keys paint and Ctrl-Z undoes the paste.
  if (byId("paste").contains(document.activeElement)) byId("solve").focus({ preventScroll: true });
}

async function goToTheMoves() {
  if (!(await hasMovesToFollow)) return;
  byId("follow").scrollIntoView({ block: player.lesson ? "start" : "nearest" });
  if (isUnproved(work.now.solution)) byId("outcome").scrollIntoView({ block: "nearest" });
  byId(player.lesson ? "next-step" : "next").focus({ preventScroll: true });
}

function solve() {
  if (solver.isSearching) return;
  if (byId("solve").getAttribute("aria-disabled") === "true") {
    report.show(work.now);
    return byId("report").scrollIntoView({ block: "nearest" });
  }
  // Asking again would give the same moves, and lose the user's place in them.
  if (player.isOpen && !isUnproved(work.now.solution)) return goToTheMoves();
  work.unsolve();
  solver.solve(work.now);
}

function teach() {
  if (!isForPeople(work.now)) work.unsolve({ method: "beginner" });
  solve();
}

async function scramble() {
  work.unsolve();
  const moves = await solver.scramble(size());
  if (moves) await enter({ cube: moves, read_as: "moves" }, { origin: `scrambled with ${moves}` });
}

function followLink() {
  const { hash } = location;
  if (textInOwnLink(hash) === null) return;
  // A reload then shows the user's later changes, not the link again.
  history.replaceState(null, "", location.pathname);
  byId("cube-tab").click();
  enter({ cube: hash });
}

function press(event) {
  const { key, target } = event;
  if (byId("cube-panel").hidden || byId("scanner").open || event.defaultPrevented || event.altKey || target.matches("textarea")) return;
  if (event.ctrlKey || event.metaKey) {
    const letter = key.toUpperCase();
    if (letter === "Z" && !event.shiftKey) work.undo();
    else if (letter === "Z" || (letter === "Y" && event.ctrlKey)) work.redo();
    else return;
  } else {
    const isTheControls = target.matches(key.startsWith("Arrow") ? "select, input" : "#method, #side");
    if (isTheControls || !(player.press(event) || editor.press(key))) return;
  }
  event.preventDefault();
}

function startPasting() {
  byId("pasted").value = saved.get("pasted") ?? "";
  byId("pasted").oninput = () => saved.set("pasted", byId("pasted").value);
  byId("pasted").onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    byId("paste").requestSubmit();
  };
  byId("paste").onsubmit = (event) => {
    event.preventDefault();
    if (byId("pasted").value.trim()) enter({ cube: byId("pasted").value });
  };
}

export function startCube() {
  const startAgain = (cube, palette = work.now.palette) => work.enter({ cube, palette });
  byId("undo").onclick = () => work.undo();
  byId("redo").onclick = () => work.redo();
  byId("clear").onclick = () => startAgain(cleared(work.now.cube));
  byId("usual").onclick = () => startAgain(blankCube(size(), USUAL_COLOURS), USUAL_COLOURS);
  byId("size").onchange = (event) => startAgain(blankCube(Number(event.target.value), work.now.palette));
  byId("unlock").onclick = () => work.unsolve();
  byId("scramble").onclick = scramble;
  byId("copy-link").onclick = (event) => copy(event.target, linkTo(work.now.cube));
  byId("method").onchange = (event) => work.unsolve({ method: event.target.value });
  byId("side").onchange = (event) => work.unsolve({ side: event.target.value });
  byId("solve").onclick = solve;
  byId("teach").onclick = teach;
  byId("return").onclick = () => {
    work.returnToBookmark();
    goToTheMoves();
  };
  new Scanner({
    onCube: (entry) => {
      work.enter(entry);
      byId("report").scrollIntoView({ block: "nearest" });
    },
  });
  addEventListener("keydown", press);
  addEventListener("hashchange", followLink);
  startPasting();
  show();
  followLink();
}
