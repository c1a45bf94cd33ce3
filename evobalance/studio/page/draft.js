// A draft is a card in the editor: its fields as the file had them (`before`), and as they are typed (`values`).
/** @import { Card, CardEdit, Draft, Field, Fields } from "./routes.js" */
import { cardNamed, design } from "./design.js";

/** @type {Field[]} */
export const FIELDS = ["label", "text", "points", "extra_food", "copies", "beside"];

/** @type {Fields} */
const BLANK = { label: "", text: "", points: "1", extra_food: "0", copies: "4", beside: "" };

export const newName = () => `draft-${crypto.randomUUID()}`;

/** As the file has them now, if it has that card. @param {string} cardName @param {string} trait */
export function fieldsOf(cardName, trait) {
  const card = cardNamed(cardName);
  if (!card) return null;
  const { label, text, points, extra_food } = design.traits[trait];
  const beside = card.traits.filter((other) => other !== trait).join("/");
  return { label, text, points: `${points}`, extra_food: `${extra_food}`, copies: `${card.copies}`, beside };
}

/** @param {Card | null} card @param {string} trait @param {Partial<Fields>} typed @returns {Draft} */
export function draftOf(card, trait, typed) {
  const before = (card && fieldsOf(card.name, trait)) ?? { ...BLANK };
  return { name: newName(), card: card?.name ?? "", trait, before, values: { ...before, ...typed } };
}

/** Of a second card for the trait that this draft is about. @param {Draft} draft @returns {Draft} */
export function secondCardOf({ trait, before, values }) {
  const fresh = { copies: BLANK.copies, beside: BLANK.beside };
  return { name: newName(), card: "", trait, before: { ...before, ...fresh }, values: { ...values, ...fresh } };
}

/** @param {Draft} draft */
export const editedIn = (draft) => FIELDS.filter((field) => draft.values[field] !== draft.before[field]);

/** Whether its card has left the file. @param {Draft} draft */
export const isOrphan = (draft) => Boolean(draft.card && !design.error && !cardNamed(draft.card));

/** The fields that were not edited take the file's values. @param {Draft} draft */
export function followFile(draft) {
  const now = fieldsOf(draft.card, draft.trait);
  if (!now) return;
  for (const field of FIELDS) {
    if (draft.values[field] === draft.before[field]) draft.values[field] = now[field];
    if (draft.values[field] === now[field]) draft.before[field] = now[field];
  }
}

/** The fields that were changed both here and in the file, each with the file's value. @param {Draft} draft */
export function clashesIn(draft) {
  const now = fieldsOf(draft.card, draft.trait);
  if (!now) return [];
  const isClash = (/** @type {Field} */ field) => ![draft.before[field], draft.values[field]].includes(now[field]);
  return editedIn(draft)
    .filter(isClash)
    .map((field) => ({ field, theirs: now[field] }));
}

/** What saving it asks for: the edited fields, or all of a card that the file lacks. @param {Draft} draft @returns {CardEdit} */
export function editOf(draft) {
  const { card, trait, values, before } = draft;
  const edited = Object.fromEntries(editedIn(draft).map((field) => [field, values[field]]));
  if (card && !isOrphan(draft)) return { kind: "card", card, trait, before, ...edited };
  const sides = values.beside.split("/").filter((side) => side in design.traits);
  const fields = trait in design.traits ? { ...edited, copies: values.copies } : values;
  return { kind: "card", card: "", trait, ...fields, beside: sides.join("/") };
}

/**
 * Makes it a draft of the card that was saved. What was typed while the save was on its way stays an edit.
 * @param {Draft} draft @param {CardEdit} sent @param {[trait: string, card: string]} saved
 */
export function noteSaved(draft, sent, saved) {
  [draft.trait, draft.card] = saved;
  const now = fieldsOf(draft.card, draft.trait);
  if (!now) return;
  for (const field of FIELDS.filter((one) => one in sent)) {
    if (draft.values[field] === sent[field]) draft.values[field] = now[field];
    draft.before[field] = now[field];
  }
  followFile(draft);
}
