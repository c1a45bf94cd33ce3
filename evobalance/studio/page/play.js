// The game in hand, and the requests that change it.
/** @import { Game, InHand, Looking } from "./routes.js" */
import { ask, OUT_OF_DATE, refusal } from "./api.js";
import { design, onDesign, say } from "./design.js";
import { notify, offer, onClick, part, partOf, parts } from "./dom.js";
import { helpWith, startHelp } from "./help.js";
import { showOutcome } from "./review.js";
import { steppers } from "./stepper.js";
import { drawLog } from "./table.js";
import { Turn } from "./turn.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const board = part("#board");
const [count, bot, firstCard] = ["count", "bot", "card"].map((name) =>
  partOf(HTMLSelectElement, `#new-game [name=${name}]`),
);
/** @type {Game | null} */
let game = null;
/** @type {Turn | null} */
let turn = null;
let hasJustActed = false; // by the first click of a double click

/** @param {InHand} now */
function show(now) {
  game = now.game;
  turn = game && new Turn(game, (move) => change((looking) => ask("move", { ...looking, move })));
  notify("#game-notice", now.notice);
  board.hidden = part("#keep-game").hidden = !game;
  part("#new-game").hidden = Boolean(game);
  if (!game) return;
  board.dataset.players = String(game.story.strategies.length);
  board.classList.toggle("is-over", game.is_over);
  steppers.board.load(game.story, true);
  showOutcome(game);
}

export const loadGame = async () => show(await ask("game"));

/** One at a time, and about the position that this tab shows. @param {(looking: Looking) => Promise<void>} request */
async function send(request) {
  hasJustActed = true;
  if (board.ariaBusy === "true") return;
  board.ariaBusy = "true";
  try {
    await request({ position: game?.position ?? "" });
    notify("#trouble", "");
  } catch (error) {
    if (refusal(error).status === OUT_OF_DATE) await loadGame().then(focusGame, say);
    say(error);
  } finally {
    board.ariaBusy = "false";
  }
}

/** @param {(looking: Looking) => Promise<InHand>} request */
const change = (request) =>
  send(async (looking) => {
    show(await request(looking));
    focusGame();
  });

function focusGame() {
  if (!game?.is_over) return turn?.focus();
  part("#afterwards h2").focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @param {boolean} isShown */
function showNewGame(isShown) {
  part("#new-game").hidden = !isShown;
  if (isShown) part("#new-game .main").focus();
  else focusGame();
}

function deal() {
  if (game && !game.is_over && !confirm("Give up the game in hand, and deal a new one?")) return;
  const bots = Array(Number(count.value) - 1).fill(bot.value);
  change((looking) => ask("deal", { ...looking, bots, card: firstCard.value }));
}

function offerGames() {
  const counts = design.players.map((players) => [players, players]);
  const bots = design.bots.map((name) => [name, name]);
  const cards = design.cards.filter((card) => card.copies).map((card) => [card.name, card.label]);
  offer(count, counts, 4);
  offer(bot, bots, "expert");
  offer(firstCard, [["", "any cards"], ...cards], "");
}

/**
 * The bots answer so fast that the second click of a double click, or a key that is held, would make another move.
 * @param {MouseEvent} event
 */
function dropSecondClick(event) {
  if (event.detail < 2) hasJustActed = false;
  if (!hasJustActed) return;
  event.preventDefault();
  event.stopPropagation();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isPress = event.key === "Enter" || event.key === " ";
  const target = targetOf(event);
  if (event.key === "Escape" && !part("#explained").contains(document.activeElement)) turn?.letGo();
  if (event.key in ARROWS && !(event.altKey || event.ctrlKey || event.metaKey)) moveFocus(event);
  if (isPress && (event.repeat || target)) event.preventDefault();
  if (isPress && !event.repeat) turn?.click(target);
}

/** From choice to choice, and round again. @param {KeyboardEvent} event */
function moveFocus(event) {
  const choices = parts("#board [role=button], #options button");
  const place = choices.indexOf(/** @type {HTMLElement} */ (event.target));
  if (place < 0) return;
  event.preventDefault();
  choices.at((place + ARROWS[event.key]) % choices.length)?.focus();
}

/** The card or animal, if it can be clicked. @param {Event} event */
const targetOf = ({ target }) => (target instanceof Element ? target.closest("#board [role=button]") : null);

export function startPlay() {
  onDesign(offerGames);
  part("#play-screen").addEventListener("click", dropSecondClick, { capture: true });
  part("#play-screen").addEventListener("keydown", onKey);
  board.addEventListener("click", (event) => turn?.click(targetOf(event)));
  board.addEventListener("shown", (event) => {
    const view = /** @type {CustomEvent} */ (event).detail;
    helpWith(view);
    turn?.shown(view);
    drawLog(view);
  });
  part("#new-game").addEventListener("submit", (event) => {
    event.preventDefault();
    deal();
  });
  onClick("#hint", () => send(async (looking) => turn?.hint((await ask("hint", looking)).move)));
  onClick("#undo", () => change((looking) => ask("undo", looking)));
  for (const opener of ["#other-game", "#again"]) onClick(opener, () => showNewGame(true));
  onClick("#keep-game", () => showNewGame(false));
  startHelp();
}
