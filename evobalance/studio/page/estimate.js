// The first look at the design: with the card that is in the editor, or else as it is saved.
/** @import { Estimate, Loop, Measure } from "./routes.js" */
import { ask, refusal } from "./api.js";
import { button, fill, make, part, partOf } from "./dom.js";
import { drawAnswer, drawGauge, drawScale, inNumbers, reachFor, signed } from "./gauge.js";
import { steppers } from "./stepper.js";

const PAUSE = 300; // milliseconds between two questions to the server

/** Gives a function that follows one estimate until it is done, and lets go of the one before. */
export function follower() {
  let latest = 0;
  /** @param {{ key: string, players: number } | null} asked @param {(found: Estimate) => void} show */
  return async (asked, show = () => {}) => {
    const number = ++latest;
    while (asked && number === latest) {
      /** @type {Estimate | null} */
      const found = await ask("estimate", asked).catch((error) => refusal(error) && null);
      if (!found || number !== latest) return;
      show(found);
      asked = found.is_done ? null : { ...asked, key: found.key };
      await new Promise((resolve) => setTimeout(resolve, PAUSE));
    }
  };
}

/** @param {Loop} loop @param {boolean} isOffered whether a button has the text that closes it */
function drawLoop({ text, limit, story }, isOffered) {
  function watch() {
    if (story) steppers["loop-game"].load(story, false);
    partOf(HTMLDialogElement, "#loop").showModal();
  }
  const words = `${text} ${isOffered ? "" : limit} `;
  return make("p", { className: "alert" }, make("b", {}, "Loop. "), words, story && button("See it", watch));
}

/** @param {Pick<Estimate, "loops" | "closing">} found @param {HTMLElement[]} remedies one for each text that can be taken here */
export const drawLoops = ({ loops, closing }, remedies) => [
  ...loops.map((loop) => drawLoop(loop, remedies.length === Object.keys(closing).length)),
  ...remedies,
];

const panel = part("#estimate");
const follow = follower();
/** @type {Measure | undefined} */
let shown;
/** Of the version before, so that the effect of an edit can be seen. @type {Measure | undefined} */
let earlier;
let [followed, drawn] = ["", ""];

/** @param {Estimate} found @param {string} card */
function drawStrength(found, card) {
  [shown] = found.cards[card] ?? [];
  const reach = reachFor([shown ?? [], earlier ?? []].flat());
  const waiting = found.failure ? `No estimate. ${found.failure}` : found.is_done ? "It has no copies." : "Playing it…";
  const facts = shown && [
    `${shown.games?.toLocaleString("en")} games${found.is_done ? "" : " so far"} with ${shown.players} players, before any practice.`,
    earlier && ` Before your edit: ${signed(earlier.effect)}.`,
  ];
  const isSettled = shown && shown.answer !== "not settled";
  return [
    make(
      "p",
      {},
      make("b", {}, "Rough estimate: "),
      shown ? [`${inNumbers(shown)} pp `, isSettled && drawAnswer(shown.answer)] : waiting,
    ),
    drawGauge(shown, reach, earlier),
    drawScale(reach),
    make("p", { className: "muted" }, facts),
  ];
}

/**
 * @param {{ key: string, players: number, card: string, trait: string }} asked
 * @param {(text: string) => void} rewrite puts another text in the editor
 */
export function estimateInEditor({ key, players, card, trait }, rewrite) {
  if (key !== followed) earlier = shown ?? earlier;
  followed = key;
  follow({ key, players }, (found) => {
    panel.hidden = false;
    panel.classList.remove("is-stale");
    if (drawn === JSON.stringify(found)) return; // drawing would take the focus
    drawn = JSON.stringify(found);
    const closing = found.closing[trait];
    const remedies = closing ? [button(`Close it: “${closing}”`, () => rewrite(closing), { className: "offer" })] : [];
    fill(panel, found.loops.length ? drawLoops(found, remedies) : drawStrength(found, card));
  });
}

/** While the card is not understood, its last estimate stays, greyed. */
export function holdEstimate() {
  follow(null);
  panel.classList.add("is-stale");
}

export function clearEstimate() {
  follow(null);
  [shown, earlier, followed, drawn] = [undefined, undefined, "", ""];
  panel.hidden = true;
}
