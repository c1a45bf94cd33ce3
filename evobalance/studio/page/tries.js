// The panel from which a try is started, with the earlier ones.
/** @import { Tries, Try } from "./routes.js" */
import { ask, refusal, token } from "./api.js";
import { design, onDesign, say } from "./design.js";
import { fill, make, notify, onClick, part, partOf } from "./dom.js";

const USUAL_SIZES = [2, 3, 4];
const sizes = partOf(HTMLFieldSetElement, "#sizes");
const oneColumn = matchMedia("(max-width: 860px)"); // in which a try's findings would push the set far down

/** @type {Tries} */
let tries = { running: null, failure: "", done: [] };
/** @type {((hasEnded: boolean) => void)[]} */
const listeners = [];

export const runningTry = () => tries.running;

/** @param {(hasEnded: boolean) => void} listener */
export const onTries = (listener) => listeners.push(listener);

const chosenSizes = () => [...sizes.querySelectorAll("input")].flatMap((box) => (box.checked ? Number(box.value) : []));

/** The table at which a rough estimate is made: the chosen one that is nearest to four players. */
export const usualSize = () => chosenSizes().sort((one, other) => Math.abs(one - 4) - Math.abs(other - 4))[0] ?? 4;

/** @param {string} name of a try @param {string} file @param {string} words */
export const linkTo = (name, file, words) =>
  make("a", { href: `/tries/${token}/${name}/${file}`, target: "_blank" }, words);

/** @param {Try} done @param {number} place */
function drawTry({ name, title, when, players, games, findings }, place) {
  const about = `${when} · ${players.join(", ")} players · ${games.toLocaleString("en")} games`;
  return make(
    "details",
    { open: place === 0 && !oneColumn.matches },
    make("summary", {}, title, make("small", { className: "muted" }, about)),
    make(
      "p",
      { className: "tools" },
      linkTo(name, "report.html", "Report"),
      linkTo(name, "changes.html", "Sheet for a publisher"),
    ),
    findings.map(({ topic, text }) => make("p", {}, make("b", {}, `${topic}. `), text)),
  );
}

/** @param {Tries} now */
export function showTries(now) {
  const [namesNow, namesBefore] = [now, tries].map(({ done }) => done.map(({ name }) => name).join());
  const hasEnded = tries.running && !now.running;
  const hadFocus = part("#running").contains(document.activeElement);
  tries = now;
  part("#running").hidden = !now.running;
  part("#try-options").hidden = Boolean(now.running);
  if (hasEnded) notify("#try-trouble", now.failure);
  if (hasEnded && hadFocus) part("#try").focus();
  if (now.running) {
    const { task, share, seconds } = now.running;
    const left = seconds === null ? "" : ` · about ${seconds} s left`;
    partOf(HTMLProgressElement, "#running progress").value = share;
    part("#running p").textContent = task + left;
  }
  if (namesNow !== namesBefore) fill(part("#earlier"), now.done.map(drawTry));
  for (const listener of listeners) listener(namesNow !== namesBefore);
}

/** Of the design as it is saved. */
export async function startTry() {
  notify("#try-trouble", "");
  try {
    const effort = partOf(HTMLSelectElement, "#effort").value;
    showTries((await ask("try", { players: chosenSizes(), effort })).tries);
    if (part("#editor").hidden) part("#stop").focus();
  } catch (error) {
    notify("#try-trouble", refusal(error).message);
  }
}

function offerSizes() {
  const boxes = [...sizes.querySelectorAll("input")];
  if (boxes.map((box) => box.value).join() === design.players.join()) return;
  const chosen = boxes.length ? chosenSizes() : USUAL_SIZES;
  const choices = design.players.map((size) => {
    const box = make("input", { type: "checkbox", value: String(size), checked: chosen.includes(size) });
    return make("label", {}, box, String(size));
  });
  fill(part("#sizes div"), choices);
}

export function startTries() {
  onDesign(offerSizes);
  sizes.addEventListener("change", () => notify("#try-trouble", ""));
  onClick("#stop", () => ask("stop", {}).catch(say));
}
