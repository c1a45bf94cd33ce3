// A report holds this module in its own file, so it can import nothing.
/** @import { Stepper, Story, Table, TurningPoint, View } from "./story.js" */

const MOST_TOKENS = 24; // past this, a row of tokens is written as a number
const MOST_BACKS = 12; // of the cards in a hidden hand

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
  if (Math.max(room, held) > MOST_TOKENS) return make("span", row.className, " ", row.title);
  for (let n = 0; n < Math.max(room, held); n++) row.append(make("i", `token ${n < held ? fullClass : emptyClass}`));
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

/** An animal that has just died stays, as it last was, for one frame or until the news is over. @param {Story} story */
function tablesOf(story) {
  let table = story.start;
  return story.frames.map(({ changes }, place) => {
    const keepsDead = place > (story.news_from ?? Infinity);
    const kept = Object.entries(table.animals).filter(([, animal]) => keepsDead || animal.fate === "alive");
    const animals = Object.fromEntries(kept);
    for (const [label, animal] of Object.entries(changes.animals ?? {}))
      animals[label] = animal.fate === "alive" ? animal : { ...animals[label], ...animal };
    table = { ...table, ...changes, animals, players: { ...table.players, ...changes.players } };
    return table;
  });
}

/** @param {string[]} names @param {string} name */
const copiesOf = (names, name) => names.filter((other) => other === name).length;

/** @param {Record<string, number>} counters by name @param {string} place */
const drawCounters = (counters = {}, place = "") =>
  Object.entries(counters).map(([name, count]) =>
    make("span", "counter", counted(count, name === "plain" ? "counter" : `${name} counter`), place),
  );

/** Those of one animal, each as the edge of its card. @param {View} view @param {string} label */
function drawTraits({ story, table, before }, label) {
  const { traits, links } = table.animals[label];
  const old = before.animals[label] ?? { traits: [], links: [] };
  /** @param {string} trait @param {string} words @param {boolean} isFresh @param {string} colour */
  function strip(trait, words, isFresh, colour = "") {
    const item = make("li", isFresh ? "fresh" : "", story.labels[trait], words);
    item.dataset.trait = trait;
    item.dataset.colour = story.faces?.[trait]?.colour ?? colour;
    if (!story.faces) item.title = story.texts[trait] ?? "";
    return item;
  }
  return [
    ...(story.face_down?.[label] ?? []).map((trait) => strip(trait, ", face down", false)),
    ...[...new Set(traits)].map((trait) => {
      const copies = copiesOf(traits, trait);
      return strip(trait, copies > 1 ? ` ×${copies}` : "", copies > copiesOf(old.traits, trait));
    }),
    ...links.map(({ trait, role, other }) => {
      const isFresh = !old.links.some((link) => link.trait === trait && link.other === other);
      return strip(trait, ` ${role}\u00a0${other}`, isFresh, "link");
    }),
  ];
}

/** @param {View} view @param {string} label */
function drawAnimal(view, label) {
  const { frame, table, before, isNews } = view;
  const animal = table.animals[label];
  const isDead = animal.fate !== "alive";
  const states = [animal.asleep && "asleep", animal.poisoned && "poisoned", ...(animal.states ?? [])].filter(Boolean);
  const state = isDead ? animal.fate : states.join(", ");
  const [attacker, victim] = isDead ? [] : (table.attack ?? []);
  const marks = {
    dead: isDead,
    fed: !isDead && animal.fed && table.phase !== "over",
    poisoned: animal.poisoned,
    changed: animal !== before.animals[label] && table.round === before.round,
    actor: !isDead && !isNews && label === frame.animal,
    target: !isDead && !isNews && label === frame.other,
    attacker: label === attacker,
    victim: label === victim,
  };
  const needsFood = isDead || table.phase !== "over";
  const belly = make("span", "tokens", needsFood && tokens("food", animal.food, animal.need, "food", ""));
  if (animal.stores) belly.append(tokens("fat", animal.fat, animal.stores, "fat full", "fat"));
  const held = [...drawCounters(animal.counters), ...drawCounters(animal.card_counters, " on a trait")];
  if (animal.under) held.push(make("span", "counter", `${counted(animal.under, "card")} under it`));
  return make(
    "div",
    ["animal", ...Object.entries(marks).flatMap(([mark, applies]) => (applies ? mark : []))].join(" "),
    make("div", "body", make("b", "", label), belly, state && make("em", "", state), held),
    make("ul", "", drawTraits(view, label)),
  );
}

/** The animals of one step, which may sit a screen apart at the table. @param {View} view */
function drawCast(view) {
  const { cast = [], extras = [] } = view.frame;
  return [...cast, ...extras].map((label) => {
    const card = drawAnimal(view, label);
    card.querySelector("b")?.after(make("small", "", `Player ${view.table.animals[label].owner}`));
    if (extras.includes(label)) card.querySelector("ul")?.remove();
    return card;
  });
}

/** @param {Story} story @param {number} seat */
const nameOf = (story, seat) => (seat === story.you ? "You" : `Player ${seat}`);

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

/** A card that this reader may not see has no name. @param {Story} story @param {string[]} hand */
function drawHand(story, hand) {
  const backs = Array.from({ length: Math.min(copiesOf(hand, ""), MOST_BACKS) }, () => make("i", "back"));
  const cards = [...new Set(hand)].filter(Boolean).map((card) => {
    const element = make("span", "card", withCopies(Array(copiesOf(hand, card)).fill(cardName(story, card))));
    element.title = card
      .split("/")
      .map((trait) => `${story.labels[trait]}: ${story.texts[trait] ?? ""}`)
      .join("\n");
    return element;
  });
  const size = make("small", "", `${counted(hand.length, "card")} in hand`);
  return make("div", "hand", backs.length > 0 && make("span", "backs", backs), size, cards);
}

/** @param {View} view @param {number} seat */
function drawSeat(view, seat) {
  const { story, at, frame, table, isNews } = view;
  const player = table.players[seat];
  const isOver = table.phase === "over";
  const hasWon = isOver && Boolean(story.wins?.[seat - 1]);
  const isYou = seat === story.you;
  const about = [
    isYou ? `Player ${seat}` : story.strategies[seat - 1],
    isOver ? hasWon && "winner" : seat === table.first && "goes first",
  ];
  const herd = Object.entries(table.animals)
    .filter(([, animal]) => animal.owner === seat)
    .map(([label]) => {
      const card = drawAnimal(view, label);
      card.dataset.label = label;
      return card;
    });
  const hand = drawHand(story, player.hand);
  hand.append(make("span", "discards", counted(player.discards, "discard")), ...drawCounters(player.counters));
  const parts =
    isOver && story.sums?.[seat - 1].map(([name, points]) => make("span", "", `${name} `, make("b", "", `${points}`)));
  const drawn = make(
    "div",
    `seat${hasWon ? " winner" : ""}${seat === frame.seat && !isNews ? " acting" : ""}`,
    make(
      "header",
      "",
      make("b", "", swatch(seat), nameOf(story, seat)),
      make("small", "", about.filter(Boolean).join(" · ")),
      story.chances && !isOver && make("small", "chance", `${story.chances[at][seat - 1]}% to win`),
      make("b", "score", counted(player.score, "point")),
    ),
    make("div", "herd", herd.length ? herd : make("span", "empty", "No animals")),
    hand,
    parts &&
      make(
        "p",
        "sum",
        parts.flatMap((part, place) => [place > 0 && " + ", part]),
        " = ",
        make("b", "", `${player.score}`),
      ),
  );
  drawn.style.setProperty("--seat", `var(--seat-${seat})`);
  return drawn;
}

/** @param {HTMLElement} root @returns {Stepper} */
function start(root) {
  /** @param {string} selector */
  const part = (selector) => /** @type {HTMLElement} */ (root.querySelector(selector));
  const slider = /** @type {HTMLInputElement} */ (part("input"));
  const buttons = [...part(".controls").querySelectorAll("button")];
  const fold = root.closest("details"); // in a report, whose heading takes the keys too
  /** @type {Story} */
  let story = JSON.parse(root.querySelector("script")?.textContent ?? "null"); // null until a script loads one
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
    const isNews = at === last && story.news_from !== undefined;
    const before = tables[Math.max((isNews ? Number(story.news_from) : at) - 1, 0)];
    const view = { story, at, frame, table, before, isNews };
    const round = `Round ${table.round}${table.last_round ? " (the last)" : ""}`;
    part(".round").textContent = table.phase === "over" ? "Game over" : `${round}: ${table.phase}`;
    const loose = withCopies((table.loose ?? []).map((trait) => story.labels[trait]));
    part(".deck").textContent = `Deck: ${table.deck}${loose.length ? ` · Loose: ${loose.join(", ")}` : ""}`;
    const isToBeRolled = story.food && table.phase === "development" && !table.bank;
    part(".bank").replaceChildren(
      isToBeRolled ? `Food to come: ${story.food}` : `Bank: ${table.bank} `,
      table.bank > MOST_TOKENS ? "" : tokens("red", table.bank, table.bank, "food", ""),
    );
    root.querySelector(".scene .narration")?.replaceChildren(...frame.lines.map((line) => make("p", "", line)));
    root.querySelector(".cast")?.replaceChildren(...drawCast(view));
    root.querySelector(".scene")?.scrollTo(0, 0);
    // A player sees the others in the order in which they follow.
    const seats = Object.keys(table.players).map((seat) => drawSeat(view, Number(seat)));
    const you = story.you ?? 0;
    part(".seats").replaceChildren(...seats.slice(you), ...seats.slice(0, Math.max(you - 1, 0)));
    root.querySelector(".mine")?.replaceChildren(seats[you - 1]);
    slider.value = String(at);
    part("output").textContent = `Step ${at} of ${last}`;
    // Not `disabled`: that would take the focus, and the arrow keys with it, out of the stepper.
    for (const button of buttons) button.ariaDisabled = String(placeOf(button) === at);
    for (const end of ["x1", "x2"]) root.querySelector(".chances .now")?.setAttribute(end, String((1000 * at) / last));
    root.dispatchEvent(new CustomEvent("shown", { detail: view }));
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
    const button = make("button", "", swatch(seat), `Round ${tables[place].round}: ${nameOf(story, seat)} ${change}`);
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
  const own = story ? (fold ?? root) : part(".controls"); // in a game that is being played, the table has keys of its own
  const listener = "oneGame" in document.body.dataset ? document.documentElement : own;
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
