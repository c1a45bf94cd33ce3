// The panel from which a try is started, with the earlier ones.
/** @import { Tries, Try } from "./routes.js" */
import { ask, refusal, token } from "./api.js";
import { design, onDesign, say } from "./design.js";
import { fill, make, notify, offer, onClick, part, partOf } from "./dom.js";

const players = partOf(HTMLSelectElement, "#try-players");
/** @type {Tries} */
let tries = { running: null, failure: "", done: [] };
/** @type {(() => void)[]} */
const listeners = [];

/** The newest comes first. */
export const finishedTries = () => tries.done;

/** @param {() => void} listener */
export const onTryDone = (listener) => listeners.push(listener);

/** @param {Try} done @param {number} place */
function drawTry(done, place) {
  /** @param {string} file @param {string} words */
  const link = (file, words) => make("a", { href: `/tries/${token}/${done.name}/${file}`, target: "_blank" }, words);
  const about = `${done.when} · ${done.players} players · ${done.games.toLocaleString("en")} games`;
  return make(
    "details",
    { open: place === 0 },
    make("summary", {}, done.title, make("small", { className: "muted" }, about)),
    make("p", { className: "tools" }, link("report.html", "Report"), link("changes.html", "Sheet for a publisher")),
    done.findings.map(({ topic, text }) => make("p", {}, make("b", {}, `${topic}. `), text)),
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
    part("#running p").textContent = share > 0.99 ? "Writing the report" : task + left;
  }
  if (namesNow !== namesBefore) {
    fill(part("#earlier"), now.done.map(drawTry));
    for (const listener of listeners) listener();
  }
}

export async function startTry() {
  notify("#try-trouble", "");
  try {
    const effort = partOf(HTMLSelectElement, "#effort").value;
    showTries((await ask("try", { players: Number(players.value), effort })).tries);
    if (part("#editor").hidden) part("#stop").focus();
  } catch (error) {
    notify("#try-trouble", refusal(error).message);
  }
}

export function startTries() {
  const sizes = () => design.players.map((count) => [count, `${count} players`]);
  onDesign(() => offer(players, sizes(), 4));
  onClick("#try", startTry);
  onClick("#stop", () => ask("stop", {}).catch(say));
}
