// The person's turn: which cards and animals can be clicked, and the move that the clicks make.
/** @import { Game, Move } from "./routes.js" */
/** @import { View } from "./story.js" */
import { button, fill, make, part, parts } from "./dom.js";
import { explainHeld } from "./help.js";
import { steppers } from "./stepper.js";
import { drawHand } from "./table.js";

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

  /** The board has been drawn afresh. @param {View} view */
  shown(view) {
    this.#isLatest = view.isNews;
    const targets = this.#game.moves.flatMap(({ clicks }) => clicks.flat());
    drawHand(view, view.isNews ? !targets.some(isCard) : view.table.phase !== "development");
    if (view.isNews && targets.includes("new")) {
      parts("#board .mine .empty")[0]?.remove();
      part("#board .mine .herd").append(make("div", { className: "animal newborn" }, "A new animal"));
    }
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

  /** On the likeliest next choice, which is brought into view. @param {HTMLElement[]} rather */
  focus(...rather) {
    document.documentElement.style.setProperty("--turn-height", `${part("#turn").offsetHeight}px`); // it covers that much
    const isAsked = part("#turn").classList.contains("is-asking");
    const hint = this.#clicked.length ? [] : parts("#options .main");
    const onTable = isAsked ? [] : ["#hand .open", "#board .mine .open", "#board .open"].flatMap(parts);
    const [first] = [...rather, ...hint, ...onTable, ...parts("#options button")];
    first?.focus({ preventScroll: true });
    const inView = isAsked ? [...parts("#board .attacker"), ...parts("#board .victim")] : [first];
    for (const element of inView) if (!element?.closest("#turn")) element?.scrollIntoView({ block: "nearest" });
  }

  /** The orders of clicks for this move that begin with those made. @param {Move} move */
  #paths = (move) => move.clicks.filter((path) => this.#clicked.every((target, place) => path[place] === target));

  #completeMoves = () =>
    this.#game.moves.filter((move) => this.#paths(move).some((path) => path.length === this.#clicked.length));

  #nextTargets = () =>
    new Set(this.#game.moves.flatMap(this.#paths).flatMap((path) => path[this.#clicked.length] ?? []));

  /** @param {string} target */
  #movesFrom = (target) => this.#game.moves.filter(({ clicks }) => clicks.some((path) => path[0] === target));

  /** @param {string} target */
  #choose(target) {
    const clicked = this.#clicked;
    const isLetGo = clicked.includes(target);
    if (isLetGo) this.#clicked = clicked.slice(0, clicked.indexOf(target));
    else if (this.#nextTargets().has(target)) this.#clicked = [...clicked, target];
    else this.#clicked = [target]; // another card, in place of the first
    const [move, ...others] = this.#completeMoves();
    if (!isLetGo && move && !move.needs_button && !others.length && !this.#nextTargets().size) {
      this.#clicked = clicked; // as it is drawn, should the move be refused
      this.#play(move.move);
      return;
    }
    this.#draw();
    this.focus(...(isLetGo ? [this.#targets().get(target) ?? []].flat() : []));
  }

  #draw() {
    const game = this.#game;
    const isMine = this.#isLatest && !game.is_over;
    const isAsked = isMine && game.moves.every(({ clicks }) => clicks.some((path) => !path.length));
    this.#open.clear();
    if (isMine) this.#markTargets();
    const back = button(game.is_over ? "Back to the end" : "Back to the game", () => this.#comeBack(), {
      className: "main",
    });
    fill(part("#options"), isMine ? this.#options() : back);
    part("#question").textContent = this.#question();
    explainHeld(parts("#hand .chosen")[0]?.dataset.card);
    part("#turn").classList.toggle("is-asking", isAsked);
    part("#turn").classList.toggle("is-looking-back", !this.#isLatest);
    // Not `disabled`, which would take the focus away.
    part("#hint").ariaDisabled = String(!isMine);
    part("#undo").ariaDisabled = String(!game.played);
  }

  #comeBack() {
    steppers.board.load(this.#game.story, true);
    this.focus(...(this.#game.is_over ? parts("#afterwards h2") : []));
  }

  /** @returns {Map<string, HTMLElement>} */
  #targets = () =>
    new Map(
      parts("#hand .face, #board .seat .animal:not(.dead)").map((element) => {
        const { card, label } = element.dataset;
        return [card ? `card:${card}` : label ? `animal:${label}` : "new", element];
      }),
    );

  #markTargets() {
    const next = this.#nextTargets();
    for (const [target, element] of this.#targets()) {
      const isChosen = this.#clicked.includes(target);
      const starts = this.#movesFrom(target);
      const isOpen = next.has(target) || isChosen || (isCard(target) && starts.length > 0);
      element.classList.toggle("open", next.has(target));
      element.classList.toggle("chosen", isChosen);
      if (this.#game.question?.victims.includes(element.dataset.label ?? "")) element.classList.add("victim");
      element.role = isOpen ? "button" : null;
      element.ariaPressed = isOpen ? String(isChosen) : null;
      element.tabIndex = isOpen ? 0 : -1;
      if (isOpen) this.#open.set(element, target);
      const verbs = new Set(
        this.#clicked.length || isCard(target) ? [] : starts.map(({ words }) => words.split(" ")[0]),
      );
      if (verbs.size) element.dataset.verbs = [...verbs].join(" · ");
      else delete element.dataset.verbs;
    }
  }

  #options() {
    const [hinted, hasClicked] = [this.#hinted, this.#clicked.length > 0];
    /** @param {Move} move @param {string} lead @param {string} className */
    const option = ({ move, words, follows }, lead = "", className = "") =>
      button([lead + words, follows && make("small", {}, follows)], () => this.#play(move), { className });
    return [
      hinted && !hasClicked && option(hinted, "Hint: ", "main"),
      ...this.#completeMoves().map((move) => option(move)),
      hasClicked && button("Cancel", () => this.letGo(), { className: "cancel" }),
    ];
  }

  #question() {
    const [first, second] = this.#clicked;
    if (!this.#isLatest) return "You are looking back.";
    if (!first) return this.#game.question?.words ?? "";
    if (!this.#nextTargets().size) return "Choose what to do.";
    const wanted = second ? "a second animal" : isCard(first) ? "where it goes" : "a target";
    return `Now choose ${wanted}${this.#completeMoves().length ? ", or:" : "."}`;
  }
}

/** @param {string} target */
const isCard = (target) => target.startsWith("card:");
