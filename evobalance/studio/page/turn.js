// The person's turn: which cards and animals can be clicked, and the move that the clicks make.
/** @import { Game, Move } from "./routes.js" */
import { button, fill, make, part, partOf, parts } from "./dom.js";
import { steppers } from "./stepper.js";

export class Turn {
  /** The cards and animals chosen so far. @type {string[]} */
  #clicked = [];
  /** @type {Move | undefined} */
  #hinted;
  /** What can be clicked on the board as it is drawn. @type {Map<Element, string>} */
  #open = new Map();
  #isLatest = true;
  #game;
  #play;

  /** @param {Game} game @param {(move: string) => void} play */
  constructor(game, play) {
    this.#game = game;
    this.#play = play;
  }

  /** The board has been drawn afresh. @param {boolean} isLatest whether it shows the game as it stands */
  shown(isLatest) {
    this.#isLatest = isLatest;
    if (isLatest && !this.#game.is_over) tellNews(this.#game);
    this.#draw();
  }

  /** @param {Element | null} element */
  click(element) {
    const target = element && this.#open.get(element);
    if (target) this.#choose(target);
  }

  letGo() {
    if (this.#clicked.length) this.#choose(this.#clicked[0]);
  }

  /** @param {string} move */
  hint(move) {
    this.#hinted = this.#game.moves.find((legal) => legal.move === move);
    this.#clicked = [];
    this.#draw();
    this.focus();
  }

  focus() {
    const hint = this.#clicked.length ? [] : parts("#options .main");
    const choices = [...hint, ...["#board .mine .open", "#board .open", "#options button"].flatMap(parts)];
    choices[0]?.focus({ preventScroll: true });
  }

  /** The orders of clicks for this move that begin with those made. @param {Move} move */
  #paths = (move) => move.clicks.filter((path) => this.#clicked.every((target, place) => path[place] === target));

  #completeMoves = () =>
    this.#game.moves.filter((move) => this.#paths(move).some((path) => path.length === this.#clicked.length));

  #nextTargets = () =>
    new Set(this.#game.moves.flatMap(this.#paths).flatMap((path) => path[this.#clicked.length] ?? []));

  /** @param {string} target */
  #isPlayableCard = (target) =>
    target.startsWith("card:") && this.#game.moves.some(({ clicks }) => clicks.some((path) => path[0] === target));

  /** @param {string} target */
  #choose(target) {
    const clicked = this.#clicked;
    if (clicked.includes(target)) this.#clicked = clicked.slice(0, clicked.indexOf(target));
    else if (this.#nextTargets().has(target)) this.#clicked = [...clicked, target];
    else this.#clicked = [target]; // another card, in place of the first
    const moves = this.#completeMoves();
    if (this.#clicked.length && moves.length === 1 && !this.#nextTargets().size) {
      this.#clicked = clicked; // as it is drawn, should the move be refused
      this.#play(moves[0].move);
    } else {
      this.#draw();
      this.focus();
    }
  }

  #draw() {
    const game = this.#game;
    const isMine = this.#isLatest && !game.is_over;
    this.#open.clear();
    if (isMine) this.#markTargets();
    const back = !game.is_over && button("Back to the game", () => this.#comeBack(), { className: "main" });
    fill(part("#options"), isMine ? this.#options() : back);
    part("#question").textContent = this.#question();
    part("#held").textContent = parts("#board .card.chosen")[0]?.title ?? "";
    partOf(HTMLButtonElement, "#hint").disabled = !isMine;
    partOf(HTMLButtonElement, "#undo").disabled = !game.played;
  }

  #comeBack() {
    steppers.board.load(this.#game.story, true);
    this.focus();
  }

  #markTargets() {
    const next = this.#nextTargets();
    for (const [target, element] of targetsOnBoard(this.#game.seat, next.has("new"))) {
      const isChosen = this.#clicked.includes(target);
      const isOpen = next.has(target) || isChosen || this.#isPlayableCard(target);
      element.classList.toggle("open", next.has(target));
      element.classList.toggle("chosen", isChosen);
      element.role = isOpen ? "button" : null;
      element.ariaPressed = isOpen ? String(isChosen) : null;
      element.tabIndex = isOpen ? 0 : -1;
      if (isOpen) this.#open.set(element, target);
    }
  }

  #options() {
    const [hinted, hasClicked] = [this.#hinted, this.#clicked.length > 0];
    return [
      hinted &&
        !hasClicked &&
        button(`master would: ${hinted.words}`, () => this.#play(hinted.move), { className: "main" }),
      ...this.#completeMoves().map(({ move, words }) => button(words, () => this.#play(move))),
      hasClicked && button("Cancel", () => this.letGo(), { className: "cancel" }),
    ];
  }

  #question() {
    if (this.#game.is_over) return "The game is over.";
    if (!this.#isLatest) return "You are looking back.";
    if (!this.#clicked.length) return this.#game.question;
    if (!this.#nextTargets().size) return "Choose:";
    return this.#completeMoves().length
      ? "Now click a target, or choose:"
      : "Now click where it goes, or whom it is for.";
  }
}

/** @param {number} seat @param {boolean} hasNewborn whether a place for a new animal is offered */
function targetsOnBoard(seat, hasNewborn) {
  parts("#board .seat")[seat - 1].classList.add("mine");
  parts("#board .newborn")[0]?.remove();
  /** @type {Map<string, HTMLElement>} */
  const found = new Map();
  for (const card of parts("#board .mine .card")) found.set(`card:${card.dataset.card}`, card);
  for (const animal of parts("#board .seat .animal:not(.dead)")) found.set(`animal:${animal.dataset.label}`, animal);
  if (hasNewborn) {
    parts("#board .mine .empty")[0]?.remove();
    const newborn = make("div", { className: "animal newborn" }, "+ A new animal");
    found.set("new", part("#board .mine .herd").appendChild(newborn));
  }
  return found;
}

/** In place of the last step alone, all that has happened since the person's move. @param {Game} game */
function tellNews(game) {
  const news = game.story.frames.slice(game.news_from);
  if (!news.length) return;
  const lines = news.flatMap(({ seat, lines }) =>
    lines.map((line) => make("p", { className: seat === game.seat ? "muted" : "" }, line)),
  );
  fill(part("#board .narration"), lines);
  fill(part("#board .cast"));
  part("#board .scene").scrollTop = part("#board .scene").scrollHeight;
  const touched = new Set(news.flatMap((frame) => Object.keys(frame.changes.animals ?? {})));
  for (const animal of parts("#board .seat .animal")) {
    animal.classList.toggle("changed", touched.has(animal.dataset.label ?? ""));
    animal.classList.remove("actor", "target");
  }
}
