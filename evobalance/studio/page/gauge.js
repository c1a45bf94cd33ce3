// A card's strength: in words, and as an interval on a scale that has the fair band in its middle.
/** @import { Measure } from "./routes.js" */
import { make } from "./dom.js";

const FAIR_WITHIN = 1; // percentage points
const REACHES = [3, 6, 12, 25, 50, 100]; // of a scale, to each side

/** @type {Record<string, [sign: string, tone: string]>} */
const LOOKS = {
  "too weak": ["▼", "weak"],
  "on the weak edge": ["▽", "weak"],
  fair: ["●", "fair"],
  "on the strong edge": ["△", "strong"],
  "too strong": ["▲", "strong"],
};
/** @param {string} answer */
const lookOf = (answer) => LOOKS[answer] ?? ["○", "open"];

/** @param {number} value */
export const signed = (value) => `${value <= -0.05 ? "−" : value >= 0.05 ? "+" : ""}${Math.abs(value).toFixed(1)}`;

/** @param {Measure} measure */
export const inNumbers = ({ effect, low, high }) => `${signed(effect)}\u00a0±\u00a0${((high - low) / 2).toFixed(1)}`;

/** @param {string} answer */
export function drawAnswer(answer) {
  const [sign, tone] = lookOf(answer);
  return make("b", { className: `answer-word ${tone}` }, `${sign}\u00a0${answer}`);
}

/** The smallest scale that has room for them. @param {Measure[]} measures */
export const reachFor = (measures) =>
  REACHES.find((reach) => measures.every(({ effect }) => Math.abs(effect) <= 0.9 * reach)) ?? 100;

/** @param {HTMLElement} element @param {number} low @param {number} high @param {number} reach */
function placed(element, low, high, reach) {
  const [left, right] = [low, high].map((value) => 50 + 50 * Math.max(-1, Math.min(value / reach, 1)));
  Object.assign(element.style, { left: `${left}%`, width: `${right - left}%` });
  return element;
}

/** @param {Measure | undefined} measure @param {number} reach @param {Measure} [earlier] drawn as a pale mark */
export function drawGauge(measure, reach, earlier) {
  /** @param {string} className @param {number} low */
  const mark = (className, low, high = low) => placed(make("i", { className }), low, high, reach);
  return make(
    "span",
    { className: `gauge ${lookOf(measure?.answer ?? "")[1]}`, ariaHidden: "true" },
    mark("band", -FAIR_WITHIN, FAIR_WITHIN),
    earlier && mark("dot earlier", earlier.effect),
    measure && [mark("interval", measure.low, measure.high), mark("dot", measure.effect)],
  );
}

/** @param {number} reach */
export const drawScale = (reach) =>
  make(
    "span",
    { className: "scale", ariaHidden: "true" },
    [`−${reach} weak`, "fair", `strong +${reach}`].map((words) => make("span", {}, words)),
  );
