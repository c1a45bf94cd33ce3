// The form in which one draft is edited. Opening another card sets the draft aside; only Cancel gives it up.
/** @import { Card, Draft, Field, Fields } from "./routes.js" */
import { refusal } from "./api.js";
import { cardNamed, design, onDesign, save } from "./design.js";
import { button, fill, make, notify, offer, onClick, part, partOf, parts } from "./dom.js";
import {
  clashesIn,
  draftOf,
  editedIn,
  editOf,
  FIELDS,
  followFile,
  isOrphan,
  newName,
  noteSaved,
  secondCardOf,
} from "./draft.js";
import { discard, discardAsSeen, drafts, keep } from "./draft_store.js";
import { clearReading, readSoon } from "./sentence.js";
import { startTry } from "./tries.js";

/** @type {Fields} */
const WORDS = {
  label: "Name",
  text: "Text",
  points: "Points",
  extra_food: "Extra food",
  copies: "Copies",
  beside: "Other side",
};
const OPEN_DRAFT = "open draft"; // in the tab's own storage, so that a reload opens it again

const form = partOf(HTMLFormElement, "#editor");
/** @type {Draft | null} */
let open = null;
/** @type {Draft | null} */
let saving = null;
/** The names of the drafts that this tab has written. @type {Set<string>} */
const own = new Set();

/** @param {Field} field */
const input = (field) => /** @type {HTMLInputElement} */ (form.elements.namedItem(field));

export const openName = () => open?.name;

/** @param {string | undefined} name */
export const focusCard = (name) =>
  (parts("#deck .face").find((face) => face.dataset.card === name) ?? part("#add")).focus();

/** @param {Draft} draft @param {{ field: Field, theirs: string }} clash */
function drawClash(draft, { field, theirs }) {
  /** @param {string} words @param {string} value */
  const choice = (words, value) =>
    button([make("small", {}, words), value], () => {
      [draft.before[field], draft.values[field]] = [theirs, value];
      notify("#editor-trouble", "");
      changed();
      input(field).focus();
    });
  return make(
    "fieldset",
    {},
    make("legend", {}, `${WORDS[field]}: also changed in the file`),
    choice("Keep mine", draft.values[field]),
    choice("Take the file’s", theirs),
  );
}

/** @param {Draft} draft @param {Card | undefined} card */
function drawSides(draft, card) {
  const sides = (card?.traits[1] ? card.traits : []).map((trait) =>
    button(design.traits[trait].label, () => begin(card, trait), { ariaPressed: String(trait === draft.trait) }),
  );
  const sharing = design.cards.filter((other) => other.copies && other.traits.includes(draft.trait)).length;
  const warning = sharing > 1 && make("span", { className: "muted" }, `This trait is on ${sharing} kinds of card.`);
  fill(part("#which-trait"), sides, warning).hidden = !sides.length && !warning;
}

/** @param {Draft} draft */
function draw(draft) {
  const card = cardNamed(draft.card);
  const others = new Set(
    [...Object.keys(design.traits), draft.before.beside].filter((side) => side && side !== draft.trait),
  );
  const sides = [...others].map((side) => [side, design.traits[side]?.label ?? side]);
  offer(partOf(HTMLSelectElement, "#beside select"), [["", "nothing"], ...sides]);
  for (const field of FIELDS) if (input(field).value !== draft.values[field]) input(field).value = draft.values[field];
  part("#editor-title").textContent =
    card?.label ??
    (draft.card ? draft.before.label : draft.trait ? `Another card with ${draft.before.label}` : "A new card");
  part("#orphan").hidden = !isOrphan(draft);
  part("#another-card").hidden = !card;
  part("#remove").hidden = !card || card.state === "removed";
  part("#put-back").hidden = !card?.can_be_put_back;
  part("#try").textContent = editedIn(draft).length ? "Save and try" : "Try";
  drawSides(draft, card);
  const clashes = draft === saving ? [] : clashesIn(draft);
  fill(
    part("#clashes"),
    clashes.map((clash) => drawClash(draft, clash)),
  );
}

function changed() {
  if (!open) return;
  if (open !== saving) followFile(open);
  draw(open);
  sessionStorage.setItem(OPEN_DRAFT, JSON.stringify(open));
  keep(open);
  readSoon(editOf(open));
}

/** @param {Draft} draft */
function show(draft) {
  open = draft;
  own.add(draft.name);
  notify("#editor-trouble", "");
  clearReading();
  form.hidden = false;
  changed();
  input(draft.card || draft.values.text ? "text" : "label").focus();
}

/** Under a new name, since another tab may have it open too. @param {Draft} draft */
export function resume(draft) {
  show({ ...structuredClone(draft), name: newName() });
  discardAsSeen(draft);
}

/** @param {Card | null} card none for a new one @param {string} trait @param {Partial<Fields>} typed */
export function begin(card = null, trait = card?.traits[0] ?? "", typed = {}) {
  /** @param {Draft} draft */
  const isOfIt = (draft) => own.has(draft.name) && draft.card === card?.name && draft.trait === trait;
  const begun = open && isOfIt(open) ? open : drafts().find(isOfIt);
  show(begun ?? draftOf(card, trait, typed));
}

function close() {
  const card = open?.card;
  open = null;
  sessionStorage.removeItem(OPEN_DRAFT);
  clearReading();
  form.hidden = true;
  part("#try").textContent = "Try";
  focusCard(card);
}

function cancel() {
  const draft = open;
  if (!draft || draft === saving) return;
  if (editedIn(draft).length && !confirm("Give up the changes that you have not saved?")) return;
  close();
  discard(draft);
}

/** Says whether the request succeeded. @param {(draft: Draft) => Promise<void>} request */
async function submit(request) {
  const draft = open;
  if (!draft || saving) return false;
  saving = draft;
  form.ariaBusy = "true";
  notify("#editor-trouble", "");
  try {
    await request(draft);
    return true;
  } catch (error) {
    if (draft !== open) notify("#trouble", refusal(error).message);
    else
      notify("#editor-trouble", clashesIn(draft).length ? "Choose a version, and save again." : refusal(error).message);
    return false;
  } finally {
    saving = null;
    form.ariaBusy = "false";
    if (draft !== open) keep(draft);
    changed();
  }
}

const saveCard = () =>
  submit(async (draft) => {
    const edit = structuredClone(editOf(draft));
    const { saved } = await save(edit);
    if (saved) noteSaved(draft, edit, saved);
    if (draft === open && !editedIn(draft).length) close();
  });

/** So that what is tried is what the editor shows. */
async function saveAndTry() {
  if (!open || !editedIn(open).length || (await saveCard())) return startTry();
  notify("#try-trouble", "Nothing was tried, since the card in the editor could not be saved.");
}

/** What was typed and not saved stays a draft. @param {"remove" | "put_back"} kind */
const changeWholeCard = (kind) =>
  submit(async (draft) => {
    await save({ kind, card: draft.card });
    if (draft !== open) return;
    close();
    if (kind === "remove") part("#undo-change").focus();
  });

export const readAgain = () => open && readSoon(editOf(open));

export function startEditor() {
  for (const field of FIELDS) {
    input(field).addEventListener("input", () => {
      if (open) open.values[field] = input(field).value;
      for (const stale of ["#editor-trouble", "#try-trouble"]) notify(stale, "");
      changed();
    });
  }
  onClick("#text", readAgain);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    saveCard();
  });
  form.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") cancel();
  });
  for (const trigger of ["#save-and-try", "#try"]) onClick(trigger, saveAndTry);
  onClick("#another-card", () => {
    if (open) show(secondCardOf(open));
    input("beside").focus();
  });
  onClick("#cancel", cancel);
  onClick("#remove", () => changeWholeCard("remove"));
  onClick("#put-back", () => changeWholeCard("put_back"));
  onDesign(() => {
    if (!saving) notify("#editor-trouble", "");
    changed();
  });
}

export function resumeAfterReload() {
  const stored = sessionStorage.getItem(OPEN_DRAFT);
  if (stored) resume(JSON.parse(stored));
}
