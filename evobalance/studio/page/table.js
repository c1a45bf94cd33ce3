// What a player has beside the stepper's table: their hand as cards, and the moves so far.
/** @import { Frame, View } from "./story.js" */
import { fill, make, part } from "./dom.js";
import { drawSide } from "./face.js";

/** @param {View} view @param {boolean} isIdle whether no card can be played */
export function drawHand({ story, table }, isIdle) {
  const { hand } = table.players[story.you ?? 0];
  const cards = [...new Set(hand)].map((card) => {
    const copies = hand.filter((other) => other === card).length;
    const sides = card.split("/").flatMap((trait) => story.faces?.[trait] ?? []);
    const badge = copies > 1 && make("b", { className: "copies" }, `×${copies}`);
    const face = make("div", { className: "face" }, sides.map(drawSide), badge);
    face.dataset.card = card;
    return face;
  });
  fill(part("#hand"), cards).classList.toggle("is-idle", isIdle);
}

/** @param {Frame} frame */
function drawLines({ seat, lines, changes }) {
  const drawn = lines.map((line) => make("p", {}, line));
  if (seat) drawn[0]?.style.setProperty("--seat", `var(--seat-${seat})`);
  return changes.round ? [...drawn, make("h3", {}, `Round ${changes.round}`)] : drawn;
}

/** The news is all that has happened since the person's last move. @param {View} view */
export function drawLog({ story, at, isNews }) {
  const first = isNews ? Math.min(story.news_from ?? at, at) : at;
  fill(part("#old-news"), story.frames.slice(0, first).flatMap(drawLines));
  fill(part("#news"), story.frames.slice(first, at + 1).flatMap(drawLines));
  part("#log").scrollTo(0, 0);
}
