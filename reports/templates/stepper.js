(() => {
  const MOST_TOKENS = 24; // past this, a row of tokens is written as a number

  // Children are nodes or plain text, so a label is never read as HTML.
  function make(tag, classes, ...children) {
    const element = document.createElement(tag);
    element.className = classes;
    element.append(...children.flat().filter((child) => child));
    return element;
  }

  function tokens(name, held, room, fullClass, emptyClass) {
    const row = make("span", `tokens ${name}`);
    row.title = `${held} of ${room} ${name}`;
    if (room > MOST_TOKENS) return make("span", row.className, " ", row.title);
    for (let n = 0; n < room; n++) row.append(make("i", `token ${n < held ? fullClass : emptyClass}`));
    return row;
  }

  function withCopies(names) {
    const copies = new Map();
    for (const name of names) copies.set(name, (copies.get(name) ?? 0) + 1);
    return [...copies].map(([name, count]) => (count > 1 ? `${name} ×${count}` : name));
  }

  const cardName = (story, card) => card.split("/").map((trait) => story.labels[trait]).join(" / ");
  const counted = (amount, noun) => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

  // An animal that has just died stays for one frame, as it last was.
  function tablesOf(story) {
    let table = story.start;
    return story.frames.map(({ changes }) => {
      const animals = Object.fromEntries(Object.entries(table.animals).filter(([, animal]) => animal.fate === "alive"));
      for (const [label, animal] of Object.entries(changes.animals ?? {})) animals[label] = { ...animals[label], ...animal };
      table = { ...table, ...changes, animals, players: { ...table.players, ...changes.players } };
      return table;
    });
  }

  function drawAnimal(story, frame, table, label, animal) {
    const isDead = animal.fate !== "alive";
    const states = [...["asleep", "poisoned"].filter((key) => animal[key]), ...(animal.states ?? [])];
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
      ["animal", ...Object.keys(marks).filter((mark) => marks[mark])].join(" "),
      make("div", "", make("b", "", label), belly),
      state && make("em", "", state),
      make("ul", "", traits, links),
    );
  }

  // The animals of one step, which may sit a screen apart at the table.
  function drawCast(story, frame, table) {
    const { cast = [], extras = [] } = frame;
    return [...cast, ...extras].map((label) => {
      const card = drawAnimal(story, frame, table, label, table.animals[label]);
      card.querySelector("b").after(make("small", "", `Player ${table.animals[label].owner}`));
      if (extras.includes(label)) card.querySelector("ul").remove();
      return card;
    });
  }

  function swatch(seat) {
    const mark = make("i", "swatch");
    mark.style.setProperty("--seat", `var(--seat-${seat})`);
    return mark;
  }

  function shape(tag, attributes) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  }

  // One band for each player, stacked, so that the height of a band is that player's chance.
  function drawChances(story, roundStarts) {
    const x = (place) => (1000 * place) / (story.chances.length - 1);
    const edge = (seats) =>
      story.chances.map((chances, place) => {
        const total = (some) => some.reduce((sum, chance) => sum + chance, 0);
        return `${x(place).toFixed(1)},${((100 * total(chances.slice(0, seats))) / total(chances)).toFixed(1)}`;
      });
    const bands = story.strategies.map((_, seat) =>
      shape("polygon", { points: [...edge(seat), ...edge(seat + 1).reverse()].join(" "), fill: `var(--seat-${seat + 1})` }),
    );
    const rounds = roundStarts.slice(1, -1).map((place) => shape("line", { x1: x(place), x2: x(place), y2: 100 }));
    return [...bands, ...rounds, shape("line", { class: "now", y2: 100 })];
  }

  function drawSeat(story, at, table, seat) {
    const frame = story.frames[at];
    const player = table.players[seat];
    const hasWon = table.phase === "over" && story.wins[seat - 1] > 0;
    const about = [story.strategies[seat - 1], table.phase === "over" ? hasWon && "wins" : seat === table.first && "starts"];
    const herd = Object.entries(table.animals)
      .filter(([, animal]) => animal.owner === seat)
      .map(([label, animal]) => {
        const card = drawAnimal(story, frame, table, label, animal);
        card.dataset.label = label;
        return card;
      });
    // A card that this reader may not see is empty.
    const hand = [...new Set(player.hand)].filter((card) => card).map((card) => {
      const copies = player.hand.filter((other) => other === card).map(() => cardName(story, card));
      const element = make("span", "card", withCopies(copies));
      element.dataset.card = card;
      element.title = card.split("/").map((trait) => `${story.labels[trait]}: ${story.texts[trait] ?? ""}`).join("\n");
      return element;
    });
    const parts = table.phase === "over" && story.sums?.[seat - 1].map(([name, points]) => make("span", "", `${name} `, make("b", "", `${points}`)));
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
      parts && make("p", "sum", parts.flatMap((part, place) => [place > 0 && " + ", part]), " = ", make("b", "", `${player.score}`)),
    );
  }

  function start(root) {
    const part = (selector) => root.querySelector(selector);
    const fold = root.closest("details"); // in a report, whose heading takes the keys too
    let story, tables, last, roundStarts;
    let at = 0;
    const places = {
      start: () => 0,
      earlier: () => roundStarts.findLast((n) => n < at) ?? 0,
      back: () => Math.max(at - 1, 0),
      next: () => Math.min(at + 1, last),
      later: () => roundStarts.find((n) => n > at) ?? last,
      end: () => last,
    };

    function show(place) {
      at = place;
      const [frame, table] = [story.frames[at], tables[at]];
      const round = `Round ${table.round}${table.last_round ? " (the last)" : ""}`;
      part(".round").textContent = table.phase === "over" ? "Game over" : `${round}: ${table.phase}`;
      const loose = withCopies((table.loose ?? []).map((trait) => story.labels[trait]));
      part(".deck").textContent = `Deck: ${table.deck}${loose.length ? ` · Loose: ${loose.join(", ")}` : ""}`;
      part(".bank").replaceChildren(`Bank: ${table.bank} `, table.bank > MOST_TOKENS ? "" : tokens("red", table.bank, table.bank, "food", ""));
      part(".narration").replaceChildren(...frame.lines.map((line) => make("p", "", line)));
      part(".cast").replaceChildren(...drawCast(story, frame, table));
      part(".scene").scrollTop = 0;
      part(".seats").replaceChildren(...Object.keys(table.players).map((seat) => drawSeat(story, at, table, Number(seat))));
      part("input").value = at;
      part("output").textContent = `Step ${at} of ${last}`;
      // Not `disabled`: that would take the focus, and the arrow keys with it, out of the stepper.
      for (const button of root.querySelectorAll("[data-go]")) button.ariaDisabled = places[button.dataset.go]() === at;
      for (const end of ["x1", "x2"]) part(".chances .now")?.setAttribute(end, (1000 * at) / last);
      root.dispatchEvent(new CustomEvent("shown", { detail: { isLatest: at === last } }));
    }

    function go(place) {
      if (fold) fold.open = true;
      show(place);
      const { top, bottom } = part(".stage").getBoundingClientRect();
      if (top < 0 || bottom > window.innerHeight) part(".stage").scrollIntoView({ block: "nearest" });
    }

    const frameOf = (step) => Math.max(story.frames.findLastIndex((frame) => frame.step < step) + 1, 0);

    function turnButton([place, seat, swing]) {
      const change = `${swing > 0 ? "+" : "−"}${Math.abs(swing)}`;
      const button = make("button", "", swatch(seat), `Round ${tables[place].round}: Player ${seat} ${change}`);
      button.type = "button";
      button.addEventListener("click", () => go(place));
      return button;
    }

    function load(newStory, isAtEnd) {
      story = newStory;
      tables = tablesOf(story);
      last = tables.length - 1;
      roundStarts = [...tables.keys()].filter((n) => n === 0 || n === last || tables[n].round !== tables[n - 1].round);
      part("input").max = last;
      part(".chances").hidden = !story.chances;
      part(".chances svg").replaceChildren(...(story.chances ? drawChances(story, roundStarts) : []));
      part(".turns").replaceChildren(...(story.turns?.length ? ["Turning points:", ...story.turns.map(turnButton)] : []));
      show(isAtEnd ? last : 0);
    }

    part(".chances svg").addEventListener("click", (event) => {
      const { left, width } = event.currentTarget.getBoundingClientRect();
      go(Math.min(Math.max(Math.round((last * (event.clientX - left)) / width), 0), last));
    });
    part("input").addEventListener("input", (event) => go(Number(event.target.value)));
    for (const button of root.querySelectorAll("[data-go]")) button.addEventListener("click", () => go(places[button.dataset.go]()));
    ("oneGame" in document.body.dataset ? document : (fold ?? root)).addEventListener("keydown", (event) => {
      const arrows = event.shiftKey ? { ArrowLeft: "earlier", ArrowRight: "later" } : { ArrowLeft: "back", ArrowRight: "next" };
      const where = { ...arrows, Home: "start", End: "end" }[event.key];
      if (!where || !story || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      go(places[where]());
    });
    root.stepper = { load, goToStep: (step) => go(Math.min(frameOf(step), last)) };
    const stored = JSON.parse(part("script").textContent);
    if (stored) load(stored, false);
  }

  document.querySelectorAll(".stepper").forEach(start);
  // A link to a move of one of the page's games.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-step]");
    if (link) document.getElementById(link.hash.slice(1)).stepper.goToStep(Number(link.dataset.step));
  });
})();
