// Says whether the cube on the net can be solved and, if not, how to mend it.

import { Latest, ask } from "./api.js";
import { byId, element, message } from "./dom.js";
import { requestOfRepair } from "./reading.js";
import { BLANK, countOf, letterOf, requestFor } from "./stickers.js";
import { counted, repairInWords, sentence } from "./wording.js";

// So few that a phone shows them together with the face.
const PROBLEMS_IN_SIGHT = 2;
const REPAIRS_IN_SIGHT = 2;
const MOST_REPAIRS = 8;
// Faults that a real cube can have, when it was forced or put together wrongly.
const BY_HAND = {
  "twisted-corner": "twist that corner",
  "flipped-edge": "flip that edge",
  parity: "exchange those edges",
};

const list = (problems) => element("ul", {}, ...problems.map((problem) => element("li", {}, sentence(problem.message))));

const button = (label, onclick, ...more) => element("button", { onclick }, sentence(label), ...more);

function diagnosis(headline, problems, choices) {
  const [otherProblems, otherChoices] = [problems.slice(PROBLEMS_IN_SIGHT), choices.slice(REPAIRS_IN_SIGHT, MOST_REPAIRS)];
  const more = [otherProblems.length && counted(otherProblems.length, "more fault"), otherChoices.length && counted(otherChoices.length, "more repair")];
  const summary = more.filter(Boolean).join(" and ");
  return [
    message(headline, "bad"),
    problems.length > 0 && list(problems.slice(0, PROBLEMS_IN_SIGHT)),
    choices.length > 0 && message("choose what matches your real cube", "hint"),
    ...choices.slice(0, REPAIRS_IN_SIGHT),
    summary && element("details", {}, element("summary", {}, summary), element("div", { className: "stack" }, list(otherProblems), ...otherChoices)),
  ];
}

export class Report {
  #checks = new Latest();
  // Other readings of the text that gave `cube`.
  #offered = { cube: null, offers: [] };

  constructor({ onVerdict, onRepair, onRead }) {
    Object.assign(this, { onVerdict, onRepair, onRead });
  }

  offer(cube, offers) {
    this.#offered = { cube, offers };
  }

  // Tells `onVerdict` whether solving is worth a try, and which stickers are at fault.
  async show(entry) {
    const signal = this.#checks.renew();
    const { cube, origin, hasStandIns, byHand, doubtful, doubts } = entry;
    const notes = [
      !doubtful.length && doubts && message(doubts, "warning"),
      origin && message(origin, "hint"),
      hasStandIns && message("your text does not name all its colours, so those shown may not be your cube’s", "hint"),
    ];
    const blanks = countOf(cube, BLANK);
    if (blanks) {
      this.onVerdict(false, new Set());
      return this.#draw([message(`${counted(blanks, "sticker")} to go`, "hint"), ...notes, ...this.#offersFor(cube)]);
    }
    if (this.checked?.cube !== cube) {
      this.onVerdict(true, new Set());
      this.#drawWaiting(notes);
      const answer = await ask("check", requestFor(cube), { signal });
      if (!answer) return;
      if (answer.error) return this.#reveal([message(answer.error, "bad")]);
      this.checked = { cube, ...answer };
    }
    const { valid, problems, repairs } = this.checked;
    this.onVerdict(valid, new Set([...doubtful, ...problems.flatMap((problem) => problem.stickers)]));
    if (valid && doubtful.length) return this.#draw([...this.#doubting(entry), ...notes]);
    if (valid) return this.#draw([message("this cube can be solved", "good"), byHand && message(byHand, "warning"), ...notes]);
    const choices = [...repairs.map((repair, n) => this.#repairButton(repair, n === 0 ? problems : [])), ...this.#offersFor(cube)];
    // The marks too, if there is room for both.
    byId("net").scrollIntoView({ block: "nearest" });
    this.#reveal([...diagnosis("this cube cannot be solved as it is", problems, choices), ...notes]);
  }

  // For text that gave no cube to show.
  showFailure({ error, problems = [], repairs = [] }, offers = []) {
    this.#checks.renew();
    const mended = repairs.map((repair) => ({ label: repairInWords(repair), request: requestOfRepair(repair) }));
    const reasons = error ? [{ message: error }] : problems;
    this.#reveal(diagnosis("nothing was read, so the cube on show has not changed", reasons, this.#readButtons([...mended, ...offers])));
  }

  #doubting({ cube, doubtful, doubts }) {
    const advice = `Compare the ${counted(doubtful.length, "marked sticker")} with your cube, and paint any that differ`;
    return [
      message(`the scan is not sure. ${doubts} ${advice}`, "warning"),
      button("they all match my cube", () => this.onRepair({ cube, doubtful: [], doubts: "" })),
    ];
  }

  #offersFor(cube) {
    return this.#readButtons(this.#offered.cube === cube ? this.#offered.offers : []);
  }

  #readButtons(offers) {
    return offers.map(({ label, request }) => button(label, () => this.onRead(request)));
  }

  // Where all `problems` are ones that a real cube can have, the first repair moves its pieces.
  #repairButton(repair, problems) {
    const [words, cube] = [repairInWords(repair), repair.stickers.map(letterOf).join("")];
    const deeds = problems.map(({ code }) => BY_HAND[code]);
    if (!deeds.length || !deeds.every(Boolean)) return button(words, () => this.onRepair({ cube }));
    const byHand = `before any move, do this to your real cube too, by hand: ${words}`;
    const warning = element("small", {}, ` You must ${deeds.join(" and ")} on your real cube too, by hand: no moves can.`);
    return button(words, () => this.onRepair({ cube, byHand }), warning);
  }

  // Keeps its height, so that the page does not jump between two taps.
  #drawWaiting(notes) {
    const height = byId("report").offsetHeight;
    this.#draw([message("checking", "hint"), ...notes]);
    byId("report").style.minHeight = `${height}px`;
  }

  #draw(nodes) {
    byId("report").style.minHeight = "";
    byId("report").replaceChildren(...nodes.filter(Boolean));
  }

  #reveal(nodes) {
    this.#draw(nodes);
    byId("report").scrollIntoView({ block: "nearest" });
  }
}
