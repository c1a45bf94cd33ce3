// Help with a card's text while it is typed: the words that can follow, a mistake's place, and the reading.
/** @import { CardEdit, Reading } from "./routes.js" */
import { ask, refusal } from "./api.js";
import { button, fill, make, part, partOf } from "./dom.js";
import { clearEstimate, estimateInEditor, holdEstimate } from "./estimate.js";
import { usualSize } from "./tries.js";

const MOST_WORDS = 40;
const PAUSE = 150; // milliseconds without typing, before the text is read

const text = partOf(HTMLTextAreaElement, "#text");
const [marks, followers, reading, offers] = ["#marks", "#followers", "#reading", "#offers"].map(part);
let timer = 0;
let asked = 0;

/** @param {Reading["mistake"]} mistake */
function mark(mistake) {
  const letters = [...text.value];
  const { start, end } = mistake ?? { start: 0, end: 0 };
  const marked = end > start && make("mark", {}, letters.slice(start, end).join(""));
  fill(marks, make("span", {}, letters.slice(0, start).join(""), marked, letters.slice(end).join(""), "\n"));
  marks.scrollTop = text.scrollTop;
}

/** In place of the word that is half typed. @param {string} word */
function insert(word) {
  const before = text.value.slice(0, text.selectionStart).replace(/[\p{L}\p{N}_'’]*$/u, "");
  const written = /(^|\.)\s*$/.test(before) ? word[0].toUpperCase() + word.slice(1) : word;
  text.setRangeText(`${/\S$/.test(before) ? " " : ""}${written} `, before.length, text.selectionStart, "end");
  text.focus();
  text.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {string} words @param {[start: number, end: number]} [passage] that they replace, or else all */
function rewrite(words, passage) {
  const letters = [...text.value];
  const [start, end] = passage ?? [0, letters.length];
  text.value = letters.slice(0, start).join("") + words + letters.slice(end).join("");
  text.focus();
  text.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {Reading} found @param {number} caret */
function show({ words, mistake, understood, estimate }, caret) {
  const isUnfinished = Boolean(mistake?.is_unfinished) && caret >= [...text.value.trimEnd()].length;
  const buttons = words
    .slice(0, MOST_WORDS)
    .map((word, place) => button(word, () => insert(word), { tabIndex: place ? -1 : 0 }));
  if (!followers.contains(document.activeElement)) fill(followers, buttons);
  mark(isUnfinished ? null : mistake);
  text.ariaInvalid = String(Boolean(mistake && !isUnfinished));
  if (isUnfinished) tell("muted", "The sentence is not finished yet.");
  else if (mistake) tell("bad", mistake.message);
  else tell("understood", understood ? `Understood as: ${understood}` : "");
  const readings = (mistake?.offers ?? []).map((offer) =>
    button([make("small", {}, "You may mean"), offer], () => rewrite(offer, mistake?.passage), { className: "offer" }),
  );
  fill(offers, readings);
  if (estimate) estimateInEditor(estimate, rewrite);
  else holdEstimate();
}

/** @param {string} className @param {string} textContent */
const tell = (className, textContent) => Object.assign(reading, { className, textContent });

/** @param {CardEdit} edit */
async function read(edit) {
  const number = asked;
  const caret = [...text.value.slice(0, text.selectionStart)].length;
  const found = await ask("read", { edit, text: text.value, caret, players: usualSize() }).catch((error) => ({
    words: [],
    mistake: { start: 0, end: 0, message: refusal(error).message },
  }));
  if (number === asked) show(found, caret);
}

function dropReading() {
  asked++;
  clearTimeout(timer);
  mark(null);
}

/** @param {CardEdit} edit */
export function readSoon(edit) {
  dropReading();
  if (!offers.contains(document.activeElement)) fill(offers); // their places were in the text as it stood
  timer = setTimeout(read, PAUSE, edit);
}

export function clearReading() {
  dropReading();
  tell("", "");
  fill(offers);
  clearEstimate();
}

text.addEventListener("scroll", () => marks.scrollTo({ top: text.scrollTop }));
followers.addEventListener("keydown", ({ key }) => {
  const word = document.activeElement;
  const next = { ArrowLeft: word?.previousElementSibling, ArrowRight: word?.nextElementSibling }[key];
  if (next instanceof HTMLElement) next.focus();
});
