// The list of what other tabs, open or closed, were working on.

import { byId, element } from "./dom.js";
import { saved } from "./saved.js";
import { BLANK, countOf, isCube, sizeOf } from "./stickers.js";
import { counted, lengthOf } from "./wording.js";

const gist = ({ cube, pasted, pen }) => JSON.stringify([cube?.now?.cube, cube?.now?.at || 0, pasted || "", pen?.rows]);

function label({ time, parts }) {
  const { cube, solution, at } = parts.cube?.now ?? {};
  const facts = [];
  if (isCube(cube)) {
    const blanks = countOf(cube, BLANK);
    facts.push(Array(3).fill(sizeOf(cube)).join(" × "));
    if (blanks) facts.push(`${counted(blanks, "sticker")} to go`);
    if (solution?.length) facts.push(`${at} of ${counted(lengthOf(solution.solution), "move")} made`);
  }
  if (parts.pasted) facts.push(`“${String(parts.pasted).slice(0, 20)}”`);
  if (parts.pen) facts.push(`PenPuzzle ${String(parts.pen.rows).slice(0, 20)}`);
  const when = time ? new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) : "Earlier";
  return facts.length ? `${when}: ${facts.join(", ")}` : null;
}

function draw() {
  const seen = new Set([gist({ cube: saved.get("cube"), pasted: saved.get("pasted"), pen: saved.get("pen") })]);
  const records = saved.others().filter((record) => label(record) && !seen.has(gist(record.parts)) && seen.add(gist(record.parts)));
  byId("other-work").hidden = !records.length;
  byId("others").replaceChildren(...records.map((record) => element("button", { onclick: () => saved.open(record) }, label(record))));
}

export function startOtherWork() {
  saved.forgetTheOldest();
  addEventListener("storage", draw);
  // The work that this tab started from becomes another's as soon as this tab changes it.
  saved.onSave = () => byId("other-work").hidden && draw();
  byId("other-work").ontoggle = draw;
  draw();
}
