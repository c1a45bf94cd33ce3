// What is known of each card: from a try that is running, from those that are done, or else from a rough estimate.
/** @import { Card, Estimate, Verdict, Verdicts } from "./routes.js" */
import { ask, queue, refusal } from "./api.js";
import { design, onDesign } from "./design.js";
import { follower } from "./estimate.js";
import { onTries, runningTry, usualSize } from "./tries.js";

/** @type {{ tried: Verdicts, rough: Estimate | null }} */
export const known = { tried: { cards: {}, alerts: null }, rough: null };

/** @type {(() => void)[]} */
const listeners = [];
const [inOrder, follow] = [queue(), follower()];
let told = "";

/** @param {() => void} listener */
export const onVerdicts = (listener) => listeners.push(listener);

/** The new and changed cards. */
export const ownCards = () => design.cards.filter((card) => card.state && card.copies);

/** @param {Card} card @returns {(Verdict & { rough?: string }) | undefined} `rough` says why it is no verdict */
export function verdictOn({ name }) {
  const [tried, running, rough] = [known.tried.cards[name], runningTry()?.cards[name], known.rough?.cards[name]];
  if (running) return { measures: running, fixes: [], outdated: "", rough: "being tried" };
  return tried ?? (rough && { measures: rough, fixes: [], outdated: "", rough: "rough, not tried yet" });
}

function tell() {
  const now = JSON.stringify([known, runningTry()?.cards, design]);
  if (now === told) return;
  told = now;
  for (const listener of listeners) listener();
}

const load = () =>
  inOrder(async () => {
    if (design.error) return;
    [known.tried, known.rough] = [await ask("verdicts"), null];
    tell();
    const isAllTried = ownCards().every(({ name }) => known.tried.cards[name]?.outdated === "");
    follow(isAllTried ? null : { key: "", players: usualSize() }, (found) => {
      known.rough = found;
      tell();
    });
  }).catch(refusal);

export function startVerdicts() {
  onDesign(load);
  onTries((hasEnded) => (hasEnded ? load() : tell()));
}
