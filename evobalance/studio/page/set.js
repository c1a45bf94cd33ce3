// The whole set in one picture: each card's strength at each table size, with the alerts and the fixes.
/** @import { Card, Fix, Measure } from "./routes.js" */
import { design, save, say } from "./design.js";
import { button, fill, make, part, parts } from "./dom.js";
import { fieldsOf } from "./draft.js";
import { drawLoops } from "./estimate.js";
import { drawAnswer, drawGauge, drawScale, inNumbers, reachFor } from "./gauge.js";
import { linkTo } from "./tries.js";
import { known, onVerdicts, ownCards, verdictOn } from "./verdicts.js";

/** @param {string} words */
const capital = (words) => words[0].toUpperCase() + words.slice(1);

/** @param {string} card @param {string} trait @param {Fix["values"]} values */
async function take(card, trait, values) {
  const before = fieldsOf(card, trait) ?? {};
  const typed = Object.entries(values).map(([field, value]) => [field, String(value)]);
  const changes = typed.filter(
    ([field, value]) => !Object.entries(before).some(([one, old]) => one === field && old === value),
  );
  await save({ kind: "card", card, trait, before, ...Object.fromEntries(changes) }).catch(say);
  part("#undo-change").focus({ preventScroll: true });
}

/** @param {Card} card @param {Fix} fix */
function drawFix(card, { trait, change, values, measures, is_store }) {
  const results = measures.map((one) =>
    make("small", {}, `${one.players} players: ${inNumbers(one)} `, drawAnswer(one.answer)),
  );
  const isReworded = values.text && values.text !== design.traits[trait].text;
  const words = [
    make("b", {}, capital(change)),
    isReworded && make("q", {}, values.text),
    ...results,
    is_store && make("small", {}, "It would be kept for its points in the last round."),
  ];
  return button(words, () => take(card.name, trait, values), { className: "fix" });
}

/** @param {Measure} measure @param {number} reach @param {boolean} isRough */
const drawLane = (measure, reach, isRough) =>
  make(
    "div",
    { className: "lane" },
    make("span", { className: "muted" }, `${measure.players} players`),
    drawGauge(measure, reach),
    make(
      "span",
      {},
      `${inNumbers(measure)} `,
      !(isRough && measure.answer === "not settled") && drawAnswer(measure.answer),
    ),
  );

/** @param {Card} card @param {number} reach */
function drawRow(card, reach) {
  const { measures = [], fixes = [], outdated = "", rough = "" } = verdictOn(card) ?? {};
  const note = outdated ? `out of date: ${outdated}` : rough || (measures.length ? "" : "not tried yet");
  return make(
    "li",
    { className: outdated ? "is-outdated" : rough ? "is-rough" : "" },
    make("p", {}, make("b", {}, card.label), note && make("small", { className: "muted" }, note)),
    make(
      "div",
      {},
      measures.map((measure) => drawLane(measure, reach, Boolean(rough))),
    ),
    fixes.length > 0 &&
      make(
        "div",
        { className: "fixes", role: "group", ariaLabel: `Fixes for ${card.label}` },
        fixes.map((fix) => drawFix(card, fix)),
      ),
  );
}

/** The loops that are known of the design as it stands take the place of those of an earlier try. */
function drawAlerts() {
  const { alerts } = known.tried;
  const { loops = [], closing = {} } = known.rough ?? {};
  const remedies = Object.entries(closing).flatMap(([trait, text]) => {
    const card = design.cards.find(({ traits }) => traits.includes(trait));
    const words = `Close it on ${design.traits[trait]?.label}: “${text}”`;
    return card ? button(words, () => take(card.name, trait, { text }), { className: "offer" }) : [];
  });
  const earlier = (alerts?.found ?? []).filter(({ kind }) => kind !== "loop" || !(alerts?.outdated || loops.length));
  return [
    ...drawLoops({ loops, closing }, remedies),
    ...earlier.map(({ kind, text, anchor }) =>
      make(
        "p",
        { className: "alert" },
        make("b", {}, `${capital(kind)}${alerts?.outdated ? " (out of date)" : ""}. `),
        `${text} `,
        linkTo(alerts?.name ?? "", `report.html#${anchor}`, "See it in the report"),
      ),
    ),
  ];
}

function draw() {
  const cards = ownCards();
  const focused = parts("#set :is(a, button)").indexOf(/** @type {HTMLElement} */ (document.activeElement));
  const measures = cards.flatMap((card) => verdictOn(card)?.measures ?? []);
  const reach = reachFor(measures);
  part("#set").hidden = !design.cards.some((card) => card.state && card.state !== "shelved");
  part("#set-picture").hidden = known.rough?.loops.length ? !measures.length : !cards.length; // a loop has no estimate
  fill(part("#set-alerts"), drawAlerts());
  fill(part("#set-scale"), drawScale(reach));
  fill(
    part("#set ul"),
    cards.map((card) => drawRow(card, reach)),
  );
  parts("#set :is(a, button)")[focused]?.focus({ preventScroll: true });
}

export const startSet = () => onVerdicts(draw);
