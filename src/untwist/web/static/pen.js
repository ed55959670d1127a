// The PenPuzzle tab.

import { Latest, ask } from "./api.js";
import { byId, element, message, setAvailable } from "./dom.js";
import { saved } from "./saved.js";
import { counted } from "./wording.js";

const INITIALS = "WRGYOBKP";
const SPARE_COLOURS = "RGBYOWPKINE";
const requests = new Latest();
let steps = [];
let at = 0;
// The rows that `steps` solve, and the puzzle that the user left for them.
let solved = null;
let earlier = null;

// A letter that is a colour's initial has that colour, and the others share out the rest.
function coloursOf(rows) {
  const letters = [...new Set(rows.join(""))].sort();
  const named = letters.filter((letter) => INITIALS.includes(letter));
  const spare = [...SPARE_COLOURS].filter((colour) => !named.includes(colour));
  return Object.fromEntries(letters.map((letter) => [letter, named.includes(letter) ? letter : spare.shift()]));
}

// For the letters that are left when the cube's colours have run out.
const tintOf = (letter) => `hsl(${(letter.charCodeAt(0) * 137.5) % 360} 65% 80%)`;

function remember() {
  saved.set("pen", { rows: byId("pen-rows").value, at, earlier });
}

function drawWayBack() {
  byId("pen-return").hidden = !earlier?.rows;
  byId("pen-return").textContent = earlier ? `Return to ${earlier.rows}` : "";
}

function draw() {
  const { rows, text, action, row: movedRow } = steps[at];
  const colours = coloursOf(steps[0].rows);
  const plates = rows.flatMap((row, number) =>
    [...row].map((letter, side) => {
      const plate = element("div", { className: letter === "_" ? "gap" : "" }, letter === "_" ? "" : letter);
      const hasSlid = action === "shift" && letter !== "_" && steps[at - 1].rows[number][side] === "_";
      plate.classList.toggle("moved", hasSlid || (action === "rotate" && number === movedRow));
      plate.dataset.colour = colours[letter] ?? "";
      if (letter !== "_" && !colours[letter]) plate.style.background = tintOf(letter);
      return plate;
    }),
  );
  byId("plates").style.setProperty("--sides", rows[0].length);
  byId("plates").setAttribute("aria-label", rows.map((row) => [...row].join(" ").replace("_", "gap")).join("; "));
  byId("plates").replaceChildren(...plates);
  const count = at > 1 ? `Second ${at - 1} of ${steps.length - 2}: ` : "";
  byId("pen-words").textContent = `${count}${text}.${at === steps.length - 1 ? " Solved." : ""}`;
  setAvailable(byId("pen-back"), at > 0);
  setAvailable(byId("pen-next"), at < steps.length - 1);
}

function move(direction) {
  if (!steps[at + direction]) return;
  at += direction;
  draw();
  remember();
}

// The rows have changed, so the steps on show are no longer theirs.
function leave() {
  requests.renew();
  if (solved) earlier = { rows: solved, at };
  [solved, steps, at] = [null, [], 0];
  byId("pen-steps").hidden = true;
  byId("pen-outcome").replaceChildren();
  drawWayBack();
}

function replaceRows({ rows, at: startAt = 0 }) {
  earlier = { rows: byId("pen-rows").value, at };
  leave();
  byId("pen-rows").value = rows;
  at = startAt;
  remember();
  solve();
}

async function solve() {
  const rows = byId("pen-rows").value;
  const signal = requests.renew();
  let answer = await ask("pen", { rows }, { signal });
  if (answer?.reason === "size") {
    byId("pen-outcome").replaceChildren(message("working", "hint"));
    answer = await ask("pen", { rows, quick: true }, { signal });
  }
  if (!answer) return;
  if (answer.error) return byId("pen-outcome").replaceChildren(message(answer.error, "bad"));
  const time = counted(answer.seconds, "second");
  const verdict = answer.optimal ? `the least time is ${time}` : `this takes ${time}, which may not be the least: the puzzle is too large to try every way`;
  byId("pen-outcome").replaceChildren(message(verdict, "good"));
  solved = rows;
  steps = [{ rows: answer.rows, text: "The puzzle as it starts" }, answer.removal, ...answer.moves];
  at = Math.min(at, steps.length - 1);
  byId("pen-steps").hidden = false;
  draw();
}

function shuffle() {
  const [sides, rows] = byId("pen-size").value.split(" ").map(Number);
  const plates = [..."ABCDEF".slice(0, sides).repeat(rows)];
  const pick = () => plates.splice(Math.floor(Math.random() * plates.length), 1);
  replaceRows({ rows: Array.from({ length: rows }, () => Array.from({ length: sides }, pick).join("")).join(" ") });
}

export function startPen() {
  const before = saved.get("pen");
  if (before) [byId("pen-rows").value, at, earlier] = [before.rows, before.at, before.earlier];
  byId("pen-rows").oninput = () => {
    leave();
    remember();
  };
  byId("pen-return").onclick = () => replaceRows(earlier);
  byId("pen-form").onsubmit = (event) => {
    event.preventDefault();
    solve();
  };
  byId("pen-shuffle").onclick = shuffle;
  byId("pen-back").onclick = () => move(-1);
  byId("pen-next").onclick = () => move(1);
  drawWayBack();
  solve();
}
