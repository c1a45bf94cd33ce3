// The deck, and the gallery.
/** @import { Card, Sample } from "./routes.js" */
import { ask } from "./api.js";
import { design, onDesign, say } from "./design.js";
import { button, counted, fill, make, onClick, part, partOf } from "./dom.js";
import { begin, focusCard } from "./editor.js";
import { onTryDone } from "./tries.js";
import { verdictOn } from "./verdicts.js";

const gallery = partOf(HTMLDialogElement, "#gallery");

/** @param {string} name */
function drawSide(name) {
  const { label, text, rule, points, extra_food: food } = design.traits[name];
  const numbers = counted(points, "point") + (food ? ` · +${food} food` : "");
  const words = rule.startsWith(text) ? text : `${rule.split(/;|\.$/)[0]}.`;
  return make("span", { className: "side" }, make("b", {}, label), make("small", {}, numbers), make("span", {}, words));
}

/** @param {Card} card */
function drawCard(card) {
  const foot = make("span", { className: "foot" }, `× ${card.copies}`, card.state && make("em", {}, card.state));
  const face = button([...card.traits.map(drawSide), foot], () => begin(card), { className: "face" });
  face.dataset.card = card.name;
  return make("li", { className: card.state }, face, verdictOn(card));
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
  const side = make("span", { className: "side" }, make("b", {}, sample.label), make("span", {}, sample.text));
  return make("li", {}, button(side, choose, { className: "face" }));
}

async function openGallery() {
  fill(part("#gallery ul"), (await ask("gallery")).map(drawSample));
  gallery.showModal();
}

export function startCards() {
  onDesign(draw);
  onTryDone(draw);
  onClick("#add", begin);
  onClick("#open-gallery", () => openGallery().catch(say));
}
