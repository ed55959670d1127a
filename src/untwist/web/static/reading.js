// Pasted text to a cube that the page can show.

import { ask } from "./api.js";
import { BLANK, COLOURS, FACES, SIZES, countOf, isCube, letterOf, paletteOf, puzzleOf } from "./stickers.js";
import { layoutInWords, readingInWords, repairInWords } from "./wording.js";

const ONLY_SMALL_CUBES = "this page shows cubes from the 2 × 2 × 2 to the 7 × 7 × 7 only";
const LINK = /^[\s<"']*(https?:|[\w.]+\.net\b)/i;
const LAYOUTS = [FACES, "ULFRBD", "net", "UFRBLD", "URFLBD", "LUFDRB", "lab"];
const OTHER_READINGS = [
  ...LAYOUTS.map((layout) => ({ read_as: "state", layout, label: `read it ${layoutInWords(layout)}` })),
  { read_as: "moves", label: "read it as moves" },
];
// For moves that were refused as another puzzle's.
const AS_EACH_SIZE = SIZES.filter((size) => size > 2).map((size) => ({ read_as: "moves", puzzle: puzzleOf(size), label: `read it as moves of the ${size} × ${size} × ${size}` }));

export const linkTo = (cube) => `${location.origin}/#cube=${cube}`;

// Any host and port will do: the server may have moved since the link was copied.
export function textInOwnLink(text) {
  const fragment = /^[^\s#]*#(\S*?)[>"'.]*$/.exec(text.trim())?.[1];
  return new URLSearchParams(fragment).get("cube");
}

// The colours that the symbols name. A face's worth of a symbol that names none gets a spare one.
function colouring({ stickers, colours, colour_names: names, read_as }) {
  if (!Object.keys(names).length) {
    const cube = colours.map((name) => (name === "grey" ? BLANK : letterOf(name))).join("");
    return { cube, hasStandIns: read_as.startsWith("a state") };
  }
  const letters = new Map(Object.entries(names).map(([symbol, name]) => [symbol, letterOf(name)]));
  const spare = Object.keys(COLOURS).filter((letter) => ![...letters.values()].includes(letter));
  const isFaceful = (symbol) => symbol !== "?" && countOf(stickers, symbol) >= stickers.length / 6 - 1;
  const unnamed = [...new Set(stickers)].filter((symbol) => !letters.has(symbol) && isFaceful(symbol));
  unnamed.forEach((symbol, n) => letters.set(symbol, spare[n]));
  return { cube: stickers.map((symbol) => letters.get(symbol) ?? BLANK).join(""), hasStandIns: unnamed.length > 0 };
}

async function check(request, size, signal) {
  if (LINK.test(request.cube)) {
    const puzzle = /[?&;]puzzle=(\w+)/.exec(request.cube)?.[1];
    if (puzzle && !SIZES.some((shown) => puzzle.startsWith(`${shown}x${shown}`))) return { error: `the link is for a ${puzzle}, and ${ONLY_SMALL_CUBES}` };
    return ask("check", request, { signal });
  }
  // Bare moves are for the size on show, but stickers bring their own.
  const sized = size === 3 ? null : await ask("check", { ...request, puzzle: puzzleOf(size) }, { signal });
  if (sized?.read_as === "moves") return sized;
  const report = await ask("check", request, { signal });
  return sized && (report?.read_as === "moves" || report?.error) ? sized : report;
}

// Only a cube's facelets have no spaces.
const isOfAnotherPuzzle = (report) => Boolean(report.facelets?.includes(" "));

// The ways to read the text that give a real cube, each as a `label` and a `request`.
async function otherReadings(text, report, size, signal) {
  // Any string of face letters is also moves, but hardly one that fills a 3 × 3 × 3 exactly.
  const ways = report.advice?.puzzle || isOfAnotherPuzzle(report) ? AS_EACH_SIZE : OTHER_READINGS.filter(({ layout }) => layout || report.stickers?.length !== 54);
  const offers = ways.map(({ label, ...how }) => ({ label, request: { cube: text, ...how } }));
  const reports = await Promise.all(offers.map(({ request }) => check(request, size, signal)));
  return offers.filter((_, n) => reports[n]?.valid && n === reports.findIndex((other) => other?.valid && other.facelets === reports[n].facelets));
}

// Gives `entry` if there is a cube to show, or else `failure`; null if it was called off.
// `offers` are other readings of a text that gave no real cube.
export async function read(request, size, signal) {
  const linked = textInOwnLink(request.cube);
  if (isCube(linked)) return { entry: { cube: linked, palette: paletteOf(linked) }, offers: [] };
  const text = linked ?? request.cube;
  const report = await check({ ...request, cube: text }, size, signal);
  if (!report) return null;
  const offers = (report.valid && !isOfAnotherPuzzle(report)) || request.read_as || LINK.test(text) ? [] : await otherReadings(text, report, size, signal);
  if (signal.aborted) return null;
  if (!report.stickers?.length) return { failure: report, offers };
  const { cube, hasStandIns } = colouring(report);
  if (!isCube(cube)) return { failure: { error: ONLY_SMALL_CUBES }, offers };
  // The net is checked as it stands, which cannot find the repairs that read the text otherwise.
  for (const repair of report.repairs.filter(({ advice }) => advice.layout)) {
    offers.push({ label: repairInWords(repair), request: requestOfRepair(repair) });
  }
  const notes = report.notes ?? [];
  const origin = request.read_as ? "" : [`read as ${readingInWords(report.read_as)}`, ...(report.read_as === "moves" ? notes : [])].join(". ");
  return { entry: { cube, palette: paletteOf(cube), hasStandIns, origin }, offers };
}

export const requestOfRepair = ({ stickers }) => ({ cube: stickers.join(" "), layout: FACES, read_as: "state" });
