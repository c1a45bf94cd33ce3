// The deck, and the gallery.
/** @import { Card, Sample } from "./routes.js" */
import { ask } from "./api.js";
import { design, onDesign, say } from "./design.js";
import { button, counted, fill, make, onClick, part, partOf, parts } from "./dom.js";
import { begin, focusCard } from "./editor.js";
import { drawSide } from "./face.js";
import { drawAnswer, inNumbers } from "./gauge.js";
import { onVerdicts, verdictOn } from "./verdicts.js";

const gallery = partOf(HTMLDialogElement, "#gallery");

/** In a line. The picture of the set has the rest. @param {Card} card */
function verdictInBrief(card) {
  const verdict = card.state && card.copies ? verdictOn(card) : undefined;
  const last = verdict?.measures.at(-1);
  if (!verdict || !last) return [];
  if (verdict.rough) return [`Roughly ${inNumbers(last)} pp`];
  const answers = [...new Set(verdict.measures.map(({ answer }) => answer))];
  const lines = answers.map((answer) => {
    const sizes = verdict.measures.flatMap((one) => (one.answer === answer ? one.players : []));
    return make("span", {}, drawAnswer(answer), ` with ${sizes.join(", ")}`);
  });
  return [...lines, verdict.outdated && make("span", { className: "muted" }, "Out of date")];
}

function drawVerdicts() {
  for (const [place, line] of parts("#deck .verdict").entries()) fill(line, verdictInBrief(design.cards[place]));
}

/** @param {Card} card */
function drawCard(card) {
  const foot = make("span", { className: "foot" }, `× ${card.copies}`, card.state && make("em", {}, card.state));
  const face = button([...card.traits.map((trait) => drawSide(design.traits[trait])), foot], () => begin(card), {
    className: "face",
  });
  face.dataset.card = card.name;
  return make("li", { className: card.state }, face, make("p", { className: "verdict" }));
}

function draw() {
  const focused = part("#deck").querySelector("li:focus-within .face")?.getAttribute("data-card");
  fill(part("#deck"), design.cards.map(drawCard));
  if (focused) focusCard(focused);
  const size = design.cards.reduce((sum, card) => sum + card.copies, 0);
  part("#deck-size").textContent = design.error ? "" : counted(size, "card");
}

/** @param {Sample} sample */
function drawSample(sample) {
  function choose() {
    gallery.close();
    begin(null, "", sample);
  }
  const side = drawSide({ label: sample.label, says: sample.text, colour: "other" });
  return make("li", {}, button(side, choose, { className: "face" }));
}

async function openGallery() {
  fill(part("#gallery ul"), (await ask("gallery")).map(drawSample));
  gallery.showModal();
}

export function startCards() {
  onDesign(draw);
  onVerdicts(drawVerdicts);
  onClick("#add", begin);
  onClick("#open-gallery", () => openGallery().catch(say));
}
