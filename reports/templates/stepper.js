// A report holds this module in its own file, so it can import nothing.
/** @import { Animal, Frame, Stepper, Story, Table, TurningPoint } from "./story.js" */

const MOST_TOKENS = 24; // past this, a row of tokens is written as a number

/** @typedef {Node | string | number | false | undefined} Child A falsy one is left out. */

/**
 * Children are nodes or plain text, so a label is never read as HTML.
 * @param {string} tag @param {string} classes @param {(Child | Child[])[]} children
 */
function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  for (const child of children.flat()) if (child) element.append(child instanceof Node ? child : String(child));
  return element;
}

/** @param {string} name @param {number} held @param {number} room @param {string} fullClass @param {string} emptyClass */
function tokens(name, held, room, fullClass, emptyClass) {
  const row = make("span", `tokens ${name}`);
  row.title = `${held} of ${room} ${name}`;
  if (room > MOST_TOKENS) return make("span", row.className, " ", row.title);
  for (let n = 0; n < room; n++) row.append(make("i", `token ${n < held ? fullClass : emptyClass}`));
  return row;
}

/** @param {string[]} names */
function withCopies(names) {
  const copies = new Map();
  for (const name of names) copies.set(name, (copies.get(name) ?? 0) + 1);
  return [...copies].map(([name, count]) => (count > 1 ? `${name} ×${count}` : name));
}

/** @param {Story} story @param {string} card */
const cardName = (story, card) =>
  card
    .split("/")
    .map((trait) => story.labels[trait])
    .join(" / ");

/** @param {number} amount @param {string} noun */
const counted = (amount, noun) => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

/** An animal that has just died stays for one frame, as it last was. @param {Story} story */
function tablesOf(story) {
  let table = story.start;
  return story.frames.map(({ changes }) => {
    const animals = Object.fromEntries(Object.entries(table.animals).filter(([, animal]) => animal.fate === "alive"));
    for (const [label, animal] of Object.entries(changes.animals ?? {}))
      animals[label] = { ...animals[label], ...animal };
    table = { ...table, ...changes, animals, players: { ...table.players, ...changes.players } };
    return table;
  });
}

/** @param {Story} story @param {Frame} frame @param {Table} table @param {string} label */
function drawAnimal(story, frame, table, label) {
  const animal = table.animals[label];
  const isDead = animal.fate !== "alive";
  const states = [animal.asleep && "asleep", animal.poisoned && "poisoned", ...(animal.states ?? [])].filter(Boolean);
  const state = isDead ? animal.fate : states.join(", ");
  const marks = {
    dead: isDead,
    poisoned: animal.poisoned,
    changed: label in (frame.changes.animals ?? {}),
    actor: !isDead && label === frame.animal,
    target: !isDead && label === frame.other,
  };
  const needsFood = isDead || table.phase !== "over";
  const belly = make("span", "tokens", needsFood && tokens("food", animal.food, animal.need, "food", ""));
  if (animal.stores) belly.append(tokens("fat", animal.fat, animal.stores, "fat full", "fat"));
  /** @param {HTMLElement} item @param {string} trait */
  const explained = (item, trait) => Object.assign(item, { title: story.texts[trait] ?? "" });
  const traits = [...new Set(animal.traits)].map((trait) => {
    const copies = animal.traits.filter((other) => other === trait).map(() => story.labels[trait]);
    return explained(make("li", "", withCopies(copies)), trait);
  });
  const links = animal.links.map((link) =>
    explained(make("li", "link", `${story.labels[link.trait]} ${link.role}\u00a0${link.other}`), link.trait),
  );
  return make(
    "div",
    ["animal", ...Object.entries(marks).flatMap(([mark, applies]) => (applies ? mark : []))].join(" "),
    make("div", "", make("b", "", label), belly),
    state && make("em", "", state),
    make("ul", "", traits, links),
  );
}

/**
 * The animals of one step, which may sit a screen apart at the table.
 * @param {Story} story @param {Frame} frame @param {Table} table
 */
function drawCast(story, frame, table) {
  const { cast = [], extras = [] } = frame;
  return [...cast, ...extras].map((label) => {
    const card = drawAnimal(story, frame, table, label);
    card.querySelector("b")?.after(make("small", "", `Player ${table.animals[label].owner}`));
    if (extras.includes(label)) card.querySelector("ul")?.remove();
    return card;
  });
}

/** @param {number} seat */
function swatch(seat) {
  const mark = make("i", "swatch");
  mark.style.setProperty("--seat", `var(--seat-${seat})`);
  return mark;
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @param {number[]} numbers */
const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

/**
 * One band for each player, stacked, so that the height of a band is that player's chance.
 * @param {number[][]} byFrame @param {number[]} roundStarts
 */
function drawChances(byFrame, roundStarts) {
  /** @param {number} place */
  const x = (place) => (1000 * place) / (byFrame.length - 1);
  /** @param {number} seats */
  const edge = (seats) =>
    byFrame.map((chances, place) => {
      return `${x(place).toFixed(1)},${((100 * total(chances.slice(0, seats))) / total(chances)).toFixed(1)}`;
    });
  const bands = byFrame[0].map((_, seat) =>
    shape("polygon", {
      points: [...edge(seat), ...edge(seat + 1).reverse()].join(" "),
      fill: `var(--seat-${seat + 1})`,
    }),
  );
  const rounds = roundStarts.slice(1, -1).map((place) => shape("line", { x1: x(place), x2: x(place), y2: 100 }));
  return [...bands, ...rounds, shape("line", { class: "now", y2: 100 })];
}

/** @param {Story} story @param {number} at @param {Table} table @param {number} seat */
function drawSeat(story, at, table, seat) {
  const frame = story.frames[at];
  const player = table.players[seat];
  const hasWon = table.phase === "over" && Boolean(story.wins?.[seat - 1]);
  const about = [
    story.strategies[seat - 1],
    table.phase === "over" ? hasWon && "wins" : seat === table.first && "starts",
  ];
  const herd = Object.entries(table.animals)
    .filter(([, animal]) => animal.owner === seat)
    .map(([label]) => {
      const card = drawAnimal(story, frame, table, label);
      card.dataset.label = label;
      return card;
    });
  // A card that this reader may not see is empty.
  const hand = [...new Set(player.hand)]
    .filter((card) => card)
    .map((card) => {
      const copies = player.hand.filter((other) => other === card).map(() => cardName(story, card));
      const element = make("span", "card", withCopies(copies));
      element.dataset.card = card;
      element.title = card
        .split("/")
        .map((trait) => `${story.labels[trait]}: ${story.texts[trait] ?? ""}`)
        .join("\n");
      return element;
    });
  const parts =
    table.phase === "over" &&
    story.sums?.[seat - 1].map(([name, points]) => make("span", "", `${name} `, make("b", "", `${points}`)));
  return make(
    "div",
    `seat${hasWon ? " winner" : ""}${seat === frame.seat ? " acting" : ""}`,
    make(
      "header",
      "",
      make("b", "", story.chances && swatch(seat), `Player ${seat}`),
      make("small", "", about.filter((text) => text).join(" · ")),
      story.chances && table.phase !== "over" && make("small", "chance", `${story.chances[at][seat - 1]}% to win`),
      make("b", "score", counted(player.score, "point")),
      make("small", "", counted(player.discards, "discard")),
    ),
    make("div", "herd", herd.length ? herd : make("span", "empty", "No animals")),
    make("div", "hand", make("small", "", `${counted(player.hand.length, "card")} in hand`), hand),
    parts &&
      make(
        "p",
        "sum",
        parts.flatMap((part, place) => [place > 0 && " + ", part]),
        " = ",
        make("b", "", `${player.score}`),
      ),
  );
}

/** @param {HTMLElement} root @returns {Stepper} */
function start(root) {
  /** @param {string} selector */
  const part = (selector) => /** @type {HTMLElement} */ (root.querySelector(selector));
  const slider = /** @type {HTMLInputElement} */ (part("input"));
  const buttons = [...root.querySelectorAll("button")];
  const fold = root.closest("details"); // in a report, whose heading takes the keys too
  /** @type {Story} */
  let story = JSON.parse(part("script").textContent); // null until a script loads one
  /** @type {Table[]} */
  let tables = [];
  /** @type {number[]} */
  let roundStarts = [];
  let last = 0;
  let at = 0;
  /** @type {Record<string, () => number>} */
  const places = {
    start: () => 0,
    earlier: () => roundStarts.findLast((n) => n < at) ?? 0,
    back: () => Math.max(at - 1, 0),
    next: () => Math.min(at + 1, last),
    later: () => roundStarts.find((n) => n > at) ?? last,
    end: () => last,
  };
  /** @param {HTMLElement} button */
  const placeOf = (button) => places[button.dataset.go ?? ""]();

  /** @param {number} place */
  function show(place) {
    at = place;
    const [frame, table] = [story.frames[at], tables[at]];
    const round = `Round ${table.round}${table.last_round ? " (the last)" : ""}`;
    part(".round").textContent = table.phase === "over" ? "Game over" : `${round}: ${table.phase}`;
    const loose = withCopies((table.loose ?? []).map((trait) => story.labels[trait]));
    part(".deck").textContent = `Deck: ${table.deck}${loose.length ? ` · Loose: ${loose.join(", ")}` : ""}`;
    part(".bank").replaceChildren(
      `Bank: ${table.bank} `,
      table.bank > MOST_TOKENS ? "" : tokens("red", table.bank, table.bank, "food", ""),
    );
    part(".narration").replaceChildren(...frame.lines.map((line) => make("p", "", line)));
    part(".cast").replaceChildren(...drawCast(story, frame, table));
    part(".scene").scrollTop = 0;
    part(".seats").replaceChildren(
      ...Object.keys(table.players).map((seat) => drawSeat(story, at, table, Number(seat))),
    );
    slider.value = String(at);
    part("output").textContent = `Step ${at} of ${last}`;
    // Not `disabled`: that would take the focus, and the arrow keys with it, out of the stepper.
    for (const button of buttons) button.ariaDisabled = String(placeOf(button) === at);
    for (const end of ["x1", "x2"]) root.querySelector(".chances .now")?.setAttribute(end, String((1000 * at) / last));
    root.dispatchEvent(new CustomEvent("shown", { detail: { isLatest: at === last } }));
  }

  /** @param {number} place */
  function go(place) {
    if (fold) fold.open = true;
    show(place);
    const { top, bottom } = part(".stage").getBoundingClientRect();
    if (top < 0 || bottom > window.innerHeight) part(".stage").scrollIntoView({ block: "nearest" });
  }

  /** @param {number} step */
  const frameOf = (step) => Math.max(story.frames.findLastIndex((frame) => frame.step < step) + 1, 0);

  /** @param {TurningPoint} turn */
  function turnButton([place, seat, swing]) {
    const change = `${swing > 0 ? "+" : "−"}${Math.abs(swing)}`;
    const button = make("button", "", swatch(seat), `Round ${tables[place].round}: Player ${seat} ${change}`);
    button.setAttribute("type", "button");
    button.addEventListener("click", () => go(place));
    return button;
  }

  /** @param {Story} newStory @param {boolean} isAtEnd */
  function load(newStory, isAtEnd) {
    story = newStory;
    tables = tablesOf(story);
    last = tables.length - 1;
    roundStarts = [...tables.keys()].filter((n) => n === 0 || n === last || tables[n].round !== tables[n - 1].round);
    slider.max = String(last);
    part(".chances").hidden = !story.chances;
    part(".chances svg").replaceChildren(...(story.chances ? drawChances(story.chances, roundStarts) : []));
    part(".turns").replaceChildren(...(story.turns?.length ? ["Turning points:", ...story.turns.map(turnButton)] : []));
    show(isAtEnd ? last : 0);
  }

  part(".chances svg").addEventListener("click", (event) => {
    const { left, width } = part(".chances svg").getBoundingClientRect();
    go(Math.min(Math.max(Math.round((last * (event.clientX - left)) / width), 0), last));
  });
  slider.addEventListener("input", () => go(Number(slider.value)));
  for (const button of buttons) button.addEventListener("click", () => go(placeOf(button)));
  const listener = "oneGame" in document.body.dataset ? document.documentElement : (fold ?? root);
  listener.addEventListener("keydown", (event) => {
    const arrows = event.shiftKey
      ? { ArrowLeft: "earlier", ArrowRight: "later" }
      : { ArrowLeft: "back", ArrowRight: "next" };
    const where = { ...arrows, Home: "start", End: "end" }[event.key];
    if (!where || !story || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(places[where]());
  });
  if (story) load(story, false);
  return { load, goToStep: (step) => go(Math.min(frameOf(step), last)) };
}

const roots = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".stepper"));

/** Those of this page, by the id of each one's element. */
export const steppers = Object.fromEntries([...roots].map((root) => [root.id, start(root)]));

// A link to a move of one of the page's games.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (link?.dataset.step) steppers[link.hash.slice(1)].goToStep(Number(link.dataset.step));
});
