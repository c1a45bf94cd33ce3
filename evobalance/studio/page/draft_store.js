// Keeps drafts with the server. What it could not take is sent again, and closing the tab meanwhile asks first.
/** @import { Draft, Fields } from "./routes.js" */
import { ask, queue } from "./api.js";
import { editedIn } from "./draft.js";

/** By name, in the order in which they are to be sent. @type {Map<string, { draft?: Draft, values?: Fields }>} */
const unsent = new Map();
/** @type {Draft[]} */
let stored = [];
/** @type {(() => void)[]} */
const listeners = [];
const inOrder = queue();

/** @param {() => void} listener */
export const onDrafts = (listener) => listeners.push(listener);

/** Those of every tab, open or closed. */
export const drafts = () => [
  ...stored.filter(({ name }) => !unsent.has(name)),
  ...[...unsent.values()].flatMap(({ draft }) => draft ?? []),
];

export const syncDrafts = () =>
  inOrder(async () => {
    for (const [name, change] of unsent) {
      await (change.draft ? ask("draft", change.draft) : ask("discard", { name, values: change.values }));
      if (unsent.get(name) !== change) continue;
      unsent.delete(name);
      stored = stored.filter((draft) => draft.name !== name).concat(change.draft ?? []);
    }
    if (!unsent.size) stored = (await ask("drafts")).drafts;
    for (const listener of listeners) listener();
  });

/** @param {string} name @param {{ draft?: Draft, values?: Fields }} change */
function send(name, change) {
  unsent.set(name, change);
  for (const listener of listeners) listener();
  syncDrafts().catch(() => {}); // the page's regular round tries again, and says what is wrong
}

/** One with nothing edited needs no keeping. @param {Draft} draft */
export const keep = (draft) => send(draft.name, editedIn(draft).length ? { draft: structuredClone(draft) } : {});

/** One that this tab writes. @param {Draft} draft */
export const discard = (draft) => send(draft.name, {});

/** One that another tab may be writing: it stays if more has been typed there. @param {Draft} draft */
export const discardAsSeen = (draft) => send(draft.name, { values: draft.values });

addEventListener("beforeunload", (event) => {
  if ([...unsent.values()].some(({ draft }) => draft)) event.preventDefault();
});
