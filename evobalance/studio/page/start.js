// Starts each part of the page, and keeps the page up with the server.
import { ask, GONE, refusal } from "./api.js";
import { startCards } from "./cards.js";
import { design, load, onDesign } from "./design.js";
import { notify, part, parts } from "./dom.js";
import { syncDrafts } from "./draft_store.js";
import { readAgain, resumeAfterReload, startEditor } from "./editor.js";
import { startHistory } from "./history.js";
import { startHouseRules } from "./house_rules.js";
import { loadGame, startPlay } from "./play.js";
import { startPrinting } from "./printing.js";
import { startSet } from "./set.js";
import { showTries, startTries } from "./tries.js";
import { startUnsaved } from "./unsaved.js";
import { startVerdicts } from "./verdicts.js";

const STAGES = ["The engine", "The bot master, which gives the hints,"];
const COMPILING =
  "is getting ready. The first time, compiling it takes a minute or two. You can write cards meanwhile.";
let stagesReady = 0;
let timer = 0;

function showScreen() {
  const screen = location.hash === "#play" ? "play" : "cards";
  for (const name of ["cards", "play"]) {
    part(`#${name}-screen`).hidden = name !== screen;
    part(`nav a[href="#${name}"]`).ariaCurrent = name === screen ? "page" : null;
  }
}

function showFile() {
  const { file, is_saved, is_read_only, error } = design;
  part("#file").textContent = file + (is_read_only ? " (read-only)" : is_saved ? "" : " (written at your first save)");
  notify("#mistake", error && `${error}\nMend the file, and the studio goes on. What you type here is kept meanwhile.`);
  for (const stale of ["#trouble", "#try-trouble"]) notify(stale, "");
  for (const element of parts(".needs-file")) element.inert = Boolean(error);
}

// The engine, a try, the file and the drafts can each change without this page.
async function follow(isReturning = false) {
  let pause = 2000;
  try {
    const status = await ask("status");
    const hasChanged = status.version !== design.version || status.is_read_only !== design.is_read_only;
    if (hasChanged || design.error || isReturning) await load(); // the version leaves out the files that it extends
    showTries(status.tries);
    await syncDrafts();
    const isReadier = status.ready.length > stagesReady;
    stagesReady = status.ready.length;
    if (isReadier && part("#board").hidden) await loadGame().catch(refusal);
    notify("#compiling", STAGES[stagesReady] && `${STAGES[stagesReady]} ${COMPILING}`);
    for (const message of parts("[role=alert]")) if (message.textContent === GONE) notify(`#${message.id}`, "");
    if (part("#reading").textContent === GONE) readAgain();
    if (status.tries.running || STAGES[stagesReady]) pause = 500;
  } catch (error) {
    notify("#silence", refusal(error).message);
  } finally {
    clearTimeout(timer);
    timer = setTimeout(follow, pause);
  }
}

for (const start of [startCards, startHouseRules, startHistory, startEditor, startUnsaved, startTries]) start();
for (const start of [startVerdicts, startSet, startPrinting, startPlay]) start();
onDesign(showFile);
addEventListener("hashchange", showScreen);
addEventListener("focus", () => follow(true)); // one comes back from a text editor, or from another tab
showScreen();
await load().catch(refusal);
resumeAfterReload();
follow();
