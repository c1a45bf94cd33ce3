// What is shown when a game is over.
/** @import { CostlyMove, Game } from "./routes.js" */
import { ask, NOT_READY, refusal } from "./api.js";
import { button, fill, make, part } from "./dom.js";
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

/** @param {[name: string, text: string]} file */
const download = ([name, text]) =>
  make("a", { download: name, href: `data:application/toml,${encodeURIComponent(text)}` }, name);

/** @param {Game} game */
async function review(game) {
  try {
    const { costly, files } = await ask("review", { position: game.position });
    if (game !== reviewed) return;
    fill(
      part("#review"),
      make("h3", {}, "The moves that cost most"),
      costly.length
        ? make("ul", {}, costly.map(drawCostly))
        : make("p", {}, "No move of yours was clearly worse than master’s choice."),
      make("p", { className: "tools" }, "This game as a case file:", Object.entries(files).map(download)),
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
  tell("Going through your moves…");
  review(game);
}
