// What the tries have found, as it stands beside a card.
/** @import { Card, CardEdit, TriedCard, Verdict } from "./routes.js" */
import { save, say } from "./design.js";
import { button, counted, make } from "./dom.js";
import { fieldsOf } from "./draft.js";
import { finishedTries } from "./tries.js";

const VERDICTS = { strong: "▲ Too strong", weak: "▼ Too weak", fair: "● Fair", unclear: "○ Unclear" };

/** @param {number} value */
const signed = (value) => `${value < -0.05 ? "−" : "+"}${Math.abs(value).toFixed(1)}`;

/** @param {Verdict} word @param {number} effect @param {number | null} low @param {number} high @param {number} players */
function drawVerdict(word, effect, low, high, players) {
  const size = low === null ? "" : ` ${signed(effect)} pp (${signed(low)} to ${signed(high)}), ${players} players`;
  return make("p", { className: `verdict ${word}` }, make("b", {}, VERDICTS[word]), size);
}

/** @param {TriedCard} row */
function priceButton({ card, trait, offer_points: points, offer_extra_food: food, offer_text: text }) {
  /** @type {CardEdit} */
  const edit = { kind: "card", card, trait, points: String(points) };
  let words = `Make it ${counted(points, "point")}`;
  if (food !== null) {
    edit.extra_food = String(food);
    words += ` and ${food} extra food`;
  }
  if (text) {
    edit.text = text;
    words += `, reading “${text}”`;
  }
  return button(words, () => save({ ...edit, before: fieldsOf(card, trait) ?? {} }).catch(say), { className: "price" });
}

/** From the newest try of this very card, as it was given or as it was offered. @param {Card} card */
export function verdictOn(card) {
  for (const { cards, tolerance, players } of finishedTries()) {
    const row = cards.find((tried) => tried.card === card.name);
    if (row?.fingerprint === card.fingerprint) {
      if (row.reason && row.reason !== "borderline") {
        return [make("p", { className: "verdict" }, make("b", {}, "No verdict"), `: ${row.reason}`)];
      }
      const isOffered = row.offer_fingerprint !== row.fingerprint && Math.abs(row.offer_draw_effect) <= tolerance;
      const verdict = drawVerdict(row.verdict, row.draw_effect, row.draw_effect_low, row.draw_effect_high, players);
      return [verdict, isOffered && priceButton(row)];
    }
    if (row?.offer_fingerprint === card.fingerprint && row.offer_verdict) {
      const { offer_draw_effect: effect, offer_draw_effect_low: low, offer_draw_effect_high: high } = row;
      return [drawVerdict(row.offer_verdict, effect, low, high, players)];
    }
  }
  return card.state && card.copies ? [make("p", { className: "verdict muted" }, "Not tried as it now stands")] : [];
}
