// Undo, Redo, and the list of the design's versions.
/** @import { Step } from "./routes.js" */
import { design, onDesign, restore, say } from "./design.js";
import { button, fill, make, onClick, part } from "./dom.js";

const undo = () => restore(() => design.history.steps[design.history.at].parent).catch(say);
const redo = () => restore(() => design.history.redo).catch(say);

/** @param {number} number */
async function goBack(number) {
  await restore(() => number).catch(say);
  part("#history summary").focus();
}

/** @param {Step} step @param {number} number */
function drawStep(step, number) {
  const isCurrent = number === design.history.at;
  return make(
    "li",
    { ariaCurrent: String(isCurrent) },
    make("span", {}, `${number + 1}. ${step.what}`, make("small", {}, step.when)),
    isCurrent
      ? make("b", {}, "Now")
      : button("Go back", () => goBack(number), { ariaLabel: `Go back to step ${number + 1}` }),
  );
}

function draw() {
  const { steps, at, redo: next } = design.history;
  const canUndo = steps[at].parent !== null;
  // Not `disabled`, which would take the focus away.
  part("#undo-change").ariaDisabled = String(!canUndo);
  part("#redo-change").ariaDisabled = String(next === null);
  part("#undo-change").title = canUndo ? `Undo: ${steps[at].what}` : "";
  part("#redo-change").title = next === null ? "" : `Redo: ${steps[next].what}`;
  const last = canUndo ? `Last change: ${steps[at].what}` : "";
  part("#last-change").textContent = next === null ? last : `Undone: ${steps[next].what}`;
  part("#history").hidden = steps.length < 2;
  fill(part("#history ol"), steps.map(drawStep).reverse());
}

export function startHistory() {
  onDesign(draw);
  onClick("#undo-change", undo);
  onClick("#redo-change", redo);
}
