// The list of drafts that are not open in this tab.
/** @import { Draft } from "./routes.js" */
import { button, fill, make, part } from "./dom.js";
import { discardAsSeen, drafts, onDrafts } from "./draft_store.js";
import { openName, resume } from "./editor.js";

let drawn = "";

/** @param {Draft} draft */
function drawDraft(draft) {
  const label = draft.values.label.trim() || "Unnamed card";

  function discard() {
    if (!confirm(`Give up what you typed for ${label}?`)) return;
    discardAsSeen(draft);
    part("#add").focus();
  }

  return make(
    "li",
    {},
    make("span", {}, make("b", {}, label), make("small", {}, draft.values.text)),
    button("Open", () => resume(draft), { ariaLabel: `Open ${label}` }),
    button("Discard", discard, { ariaLabel: `Discard ${label}` }),
  );
}

function draw() {
  const others = drafts().filter(({ name }) => name !== openName());
  if (drawn === JSON.stringify(others)) return; // drawing would take the focus
  drawn = JSON.stringify(others);
  part("#unsaved").hidden = !others.length;
  fill(part("#unsaved ul"), others.map(drawDraft));
}

export const startUnsaved = () => onDrafts(draw);
