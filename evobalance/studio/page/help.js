// What a card or an animal does: beside the table while it is pointed at, and in a dialog when it is asked for.
/** @import { View } from "./story.js" */
import { counted, fill, make, onClick, part, partOf } from "./dom.js";
import { drawSide } from "./face.js";

const INVITATION = "Point at a card or an animal, and its traits are explained here.";

/** @type {View | null} */
let view = null;

/** @param {string[]} traits */
const drawTraits = (traits) => [...new Set(traits)].flatMap((trait) => view?.story.faces?.[trait] ?? []).map(drawSide);

function drawGameText() {
  const says = view?.story.texts["game.text"];
  return says ? [drawSide({ label: "This game’s own rules", says, colour: "other" })] : [];
}

/** @param {Element} element */
const traitsIn = (element) => [...element.querySelectorAll("li")].flatMap((strip) => strip.dataset.trait ?? []);

/** @param {HTMLElement} element a card of the hand, or an animal */
function explain(element) {
  const { card, label = "" } = element.dataset;
  if (card) {
    const note = make("p", { className: "muted" }, "Any card can also be played face down, as a new animal.");
    return { title: "A card in your hand", body: [...drawTraits(card.split("/")), note] };
  }
  const animal = view?.table.animals[label];
  if (!animal) return null;
  const fat = animal.stores ? `, and ${animal.fat} of ${animal.stores} fat` : "";
  const facts = `It is worth ${counted(animal.points, "point")}, and has ${animal.food} of ${animal.need} food${fat}.`;
  return {
    title: animal.owner === view?.story.you ? `Your animal ${label}` : `Player ${animal.owner}’s animal ${label}`,
    body: [make("p", {}, animal.fate === "alive" ? facts : "It has died."), ...drawTraits(traitsIn(element))],
  };
}

/** @param {Event} event */
function subjectOf({ target }) {
  const found = target instanceof Element && target.closest("#hand .face, #board .animal[data-label]");
  return found instanceof HTMLElement ? found : null;
}

/** @param {Event} event */
function pointAt(event) {
  const subject = subjectOf(event);
  const found = subject && explain(subject);
  if (found) fill(part("#help"), make("h3", {}, found.title), found.body);
}

/** @param {{ title: string, body: HTMLElement[] } | null} found */
function open(found) {
  if (!found) return;
  part("#explained-title").textContent = found.title;
  fill(part("#explained > div"), found.body);
  partOf(HTMLDialogElement, "#explained").showModal();
}

function openAll() {
  const hand = view?.table.players[view.story.you ?? 0].hand.flatMap((card) => card.split("/")) ?? [];
  const labels = view?.story.labels ?? {};
  const traits = [...hand, ...traitsIn(part("#board"))].sort((one, other) => labels[one].localeCompare(labels[other]));
  open({ title: "The traits on the table and in your hand", body: [...drawGameText(), ...drawTraits(traits)] });
}

/** On a narrow screen, the card that is chosen is explained above the buttons. @param {string | undefined} card */
export const explainHeld = (card) => fill(part("#held"), drawTraits(card?.split("/") ?? []));

/** @param {View} shown */
export function helpWith(shown) {
  view = shown;
  fill(part("#help"), make("p", { className: "muted" }, INVITATION), drawGameText());
}

export function startHelp() {
  const board = part("#board");
  for (const kind of ["pointerover", "focusin"]) board.addEventListener(kind, pointAt);
  // Before the click is taken as a choice, which changes what can be chosen.
  board.addEventListener(
    "click",
    (event) => {
      const subject = subjectOf(event);
      if (subject && !subject.role) open(explain(subject));
    },
    { capture: true },
  );
  onClick("#all-traits", openAll);
}
