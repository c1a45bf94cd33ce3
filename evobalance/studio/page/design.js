// The design as the server last gave it, and the requests that change it.
/** @import { Design, Edit } from "./routes.js" */
import { ask, OUT_OF_DATE, queue, refusal } from "./api.js";
import { notify } from "./dom.js";

/** While the file has a mistake, the cards are those from before it. @type {Design} */
export const design = {
  file: "",
  version: "",
  is_saved: false,
  is_read_only: false,
  error: null,
  history: { steps: [], at: 0, redo: null },
  bots: [],
  preset: null,
  presets: [],
  cards: [],
  traits: {},
  house_rules: [],
  players: [],
};

/** @param {string} name */
export const cardNamed = (name) => design.cards.find((card) => card.name === name);

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export const onDesign = (listener) => listeners.push(listener);

/** @template {Partial<Design>} Answer @param {Answer} answer */
function take(answer) {
  const before = JSON.stringify(design);
  Object.assign(design, answer);
  if (JSON.stringify(design) !== before) for (const listener of listeners) listener();
  return answer;
}

const inOrder = queue(); // or an older answer could be drawn last

export const load = () => inOrder(async () => take(await ask("cards")));

/** @template {Partial<Design>} Answer @param {() => Promise<Answer>} request */
const change = (request) =>
  inOrder(async () => {
    notify("#trouble", "");
    try {
      return take(await request());
    } catch (error) {
      if (refusal(error).status === OUT_OF_DATE) take(await ask("cards"));
      throw error;
    }
  });

/** @param {Edit} edit */
export const save = (edit) => change(() => ask("save", { edit }));

/** @param {() => number | null} step asked for when its turn comes, so that two quick undos go back two steps */
export const restore = (step) =>
  change(async () => {
    const number = step();
    return number === null ? {} : ask("restore", { version: design.version, step: number });
  });

/** For a change that has no place of its own for a message. @param {unknown} error */
export const say = (error) => notify("#trouble", refusal(error).message);
