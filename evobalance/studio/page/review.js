// What is shown when a game is over.
/** @import { CostlyMove, Game } from "./routes.js" */
import { ask, NOT_READY, refusal } from "./api.js";
import { button, counted, fill, make, part } from "./dom.js";
import { steppers } from "./stepper.js";

/** @type {Game | null} */
let reviewed = null;

/** @param {string} words */
const tell = (words) => fill(part("#review"), make("p", { className: "muted" }, words));

/** @param {Game} game */
function outcomeOf({ story, seat }) {
  const winners = (story.wins ?? []).flatMap((win, place) => (win > 0 ? [place + 1] : []));
  if (!winners.includes(seat)) return `Player ${winners.join(" and Player ")} won`;
  return winners.length > 1 ? "You share the win" : "You win";
}

/** @param {CostlyMove} move */
const drawCostly = ({ round, step, played, instead, cost, margin }) =>
  make(
    "li",
    {},
    button(`Round ${round}`, () => steppers.board.goToStep(step)),
    ` “${played}” cost about ${cost} ± ${margin} percentage points of your chance to win, against “${instead}”.`,
  );

/** Its colours are the key to the curve of chances. @param {Game} game */
function rankingOf({ story, seat }) {
  const scores = (story.sums ?? []).map((parts, place) => ({
    colour: `var(--seat-${place + 1})`,
    name: place + 1 === seat ? "You" : `Player ${place + 1}`,
    score: parts.reduce((sum, [, points]) => sum + points, 0),
    win: story.wins?.[place] ?? 0,
  }));
  scores.sort((one, other) => other.win - one.win || other.score - one.score);
  return scores.map(({ colour, name, score }) => {
    const swatch = make("i", { className: "swatch" });
    swatch.style.setProperty("--seat", colour);
    return make("span", {}, swatch, `${name}: ${counted(score, "point")}`);
  });
}

/** @param {string} text */
const download = (text) =>
  make("a", { download: "game.toml", href: `data:application/toml,${encodeURIComponent(text)}` }, "game.toml");

/** @param {Game} game */
async function review(game) {
  try {
    const { costly, case: text } = await ask("review", { position: game.position });
    if (game !== reviewed) return;
    fill(
      part("#review"),
      make("h3", {}, "The moves that cost most"),
      costly.length
        ? make("ul", {}, costly.map(drawCostly))
        : make("p", {}, "No move of yours was clearly worse than master’s choice."),
      make("p", {}, "This game as a case file: ", download(text)),
    );
  } catch (error) {
    if (game !== reviewed) return;
    if (refusal(error).status === NOT_READY) setTimeout(() => game === reviewed && review(game), 2000);
    tell(refusal(error).message);
  }
}

/** @param {Game} game */
export function showOutcome(game) {
  reviewed = game;
  part("#afterwards").hidden = !game.is_over;
  if (!game.is_over) return;
  part("#afterwards h2").textContent = outcomeOf(game);
  fill(part("#ranking"), rankingOf(game));
  tell("Going through your moves…");
  review(game);
}
