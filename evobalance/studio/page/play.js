const play = (() => {
  const board = part("#board");
  const form = part("#new-game form");
  let game = null;
  let clicked = []; // the cards and animals chosen so far for this move
  let hinted = null;
  let isLatest = true;
  let isBusy = false;

  const goesOn = (path) => clicked.every((target, place) => path[place] === target);
  const made = () => game.moves.filter(({ clicks }) => clicks.some((path) => path.length === clicked.length && goesOn(path)));
  const nextTargets = () =>
    new Set(game.moves.flatMap(({ clicks }) => clicks.filter((path) => path.length > clicked.length && goesOn(path)).map((path) => path[clicked.length])));

  async function send(route, body = {}) {
    if (isBusy) return;
    isBusy = board.ariaBusy = true;
    try {
      const answer = await ask(route, { played: game?.played ?? 0, ...body });
      notify("#trouble", "");
      if (route === "hint") showHint(answer.move);
      else show(answer.game, true);
    } catch (error) {
      if (error.status === 400 && route !== "deal") await load();
      notify("#trouble", error.message);
    } finally {
      isBusy = board.ariaBusy = false;
    }
  }

  const isPlayableCard = (target) => target.startsWith("card:") && game.moves.some(({ clicks }) => clicks.some((path) => path[0] === target));

  function choose(target) {
    if (clicked.includes(target)) clicked = clicked.slice(0, clicked.indexOf(target));
    else clicked = nextTargets().has(target) ? [...clicked, target] : [target]; // another card, in place of the first
    if (clicked.length && made().length === 1 && !nextTargets().size) return send("move", { move: made()[0].move });
    drawTurn(true);
  }

  function showHint(move) {
    hinted = game.moves.find((legal) => legal.move === move);
    clicked = [];
    drawTurn(true);
  }

  function targetsOnBoard() {
    const mine = board.querySelectorAll(".seat")[game.seat - 1];
    mine.classList.add("mine");
    board.querySelector(".newborn")?.remove();
    const found = [
      ...[...mine.querySelectorAll(".card")].map((card) => [`card:${card.dataset.card}`, card]),
      ...[...board.querySelectorAll(".seat .animal:not(.dead)")].map((animal) => [`animal:${animal.dataset.label}`, animal]),
    ];
    if (!nextTargets().has("new")) return found;
    const newborn = make("div", { className: "animal newborn" }, "+ A new animal");
    mine.querySelector(".empty")?.remove();
    mine.querySelector(".herd").append(newborn);
    return [...found, ["new", newborn]];
  }

  function drawTurn(takesFocus) {
    const isMine = isLatest && !game.is_over;
    const next = isMine ? nextTargets() : new Set();
    for (const [target, element] of isMine ? targetsOnBoard() : []) {
      const isChosen = clicked.includes(target);
      const isOpen = next.has(target) || isChosen || isPlayableCard(target);
      element.classList.toggle("open", next.has(target));
      element.classList.toggle("chosen", isChosen);
      Object.assign(element, { role: isOpen ? "button" : null, ariaPressed: isOpen ? isChosen : null, tabIndex: isOpen ? 0 : -1 });
      element.onclick = isOpen ? () => choose(target) : null;
      element.onkeydown = (event) => [" ", "Enter"].includes(event.key) && (event.preventDefault(), element.click());
    }
    const moveButton = (move, words = move.words, kind = "") => button(words, () => send("move", { move: move.move }), kind);
    const options = isMine ? made().map((move) => moveButton(move)) : [];
    if (isMine && clicked.length) options.push(button("Cancel", () => choose(clicked[0]), "cancel"));
    if (isMine && hinted && !clicked.length) options.unshift(moveButton(hinted, `master would: ${hinted.words}`, "main"));
    if (!isLatest && !game.is_over) options.push(button("Back to the game", () => board.stepper.load(game.story, true), "main"));
    part("#options").replaceChildren(...options);
    const goOn = next.size ? `Now click ${made().length ? "a target, or choose:" : "where it goes, or whom it is for."}` : "Choose:";
    part("#question").textContent = game.is_over ? "The game is over." : !isLatest ? "You are looking back." : clicked.length ? goOn : game.question;
    part("#held").textContent = (isMine && board.querySelector(".card.chosen")?.title) || "";
    part("#hint").disabled = !isMine;
    part("#undo").disabled = !game.played;
    const first = (hinted && !clicked.length && options[0]) || board.querySelector(".mine .open") || board.querySelector(".open") || options[0];
    if (takesFocus) first?.focus({ preventScroll: true });
  }

  // In place of the last step alone, all that has happened since the person's move.
  function tellNews() {
    const news = game.story.frames.slice(game.news_from);
    if (!news.length) return;
    const lines = news.flatMap((frame) => frame.lines.map((line) => make("p", { className: frame.seat === game.seat ? "muted" : "" }, line)));
    board.querySelector(".narration").replaceChildren(...lines);
    board.querySelector(".cast").replaceChildren();
    board.querySelector(".scene").scrollTop = board.querySelector(".scene").scrollHeight;
    const touched = new Set(news.flatMap((frame) => Object.keys(frame.changes.animals ?? {})));
    for (const animal of board.querySelectorAll(".seat .animal")) {
      animal.classList.toggle("changed", touched.has(animal.dataset.label));
      animal.classList.remove("actor", "target");
    }
  }

  async function review() {
    const winners = game.story.wins.flatMap((win, seat) => (win > 0 ? [seat + 1] : []));
    const outcome = !winners.includes(game.seat) ? `Player ${winners.join(" and Player ")} won` : winners[1] ? "You share the win" : "You win";
    part("#afterwards h2").textContent = outcome;
    part("#review").replaceChildren(make("p", { className: "muted" }, "Going through your moves…"));
    const reviewed = game;
    const found = await ask("review").catch((error) => ({ error }));
    if (game !== reviewed) return;
    if (found.error) {
      if (found.error.status === 503) setTimeout(() => game === reviewed && review(), 2000);
      return part("#review").replaceChildren(make("p", { className: "muted" }, found.error.message));
    }
    const costly = found.costly.map(({ round, step, played, instead, cost, margin }) =>
      make(
        "li",
        {},
        button(`Round ${round}`, () => board.stepper.goToStep(step)),
        ` “${played}” cost about ${cost} ± ${margin} percentage points of your chance to win, against “${instead}”.`,
      ),
    );
    const download = ([name, text]) => make("a", { download: name, href: `data:application/toml,${encodeURIComponent(text)}` }, name);
    part("#review").replaceChildren(
      make("h3", {}, "The moves that cost most"),
      costly.length ? make("ul", {}, costly) : make("p", {}, "No move of yours was clearly worse than master’s choice."),
      make("p", { className: "tools" }, "This game as a case file:", Object.entries(found.files).map(download)),
    );
  }

  function show(now, takesFocus) {
    [game, clicked, hinted] = [now, [], null];
    part("#table").hidden = !game;
    part("#new-game").open = !game || game.is_over;
    if (!game) return;
    part("#afterwards").hidden = !game.is_over;
    board.stepper.load(game.story, true);
    drawTurn(takesFocus);
    if (game.is_over) review();
  }

  async function load() {
    show((await ask("game")).game, false);
  }

  function offerGames() {
    const { design } = studio;
    offer(form.elements.count, design.players.map((players) => [players - 1, String(players - 1)]), 3);
    offer(form.elements.bot, design.bots.map((name) => [name, name]), "expert");
    offer(form.elements.card, [["", "any hand"], ...design.cards.filter((card) => card.copies).map((card) => [card.name, card.label])], "");
  }

  board.addEventListener("shown", (event) => {
    isLatest = event.detail.isLatest;
    if (isLatest && !game.is_over) tellNews();
    drawTurn(false);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send("deal", { bots: Array(Number(form.elements.count.value)).fill(form.elements.bot.value), card: form.elements.card.value });
  });
  part("#table").addEventListener("keydown", (event) => event.key === "Escape" && clicked.length && choose(clicked[0]));
  part("#hint").onclick = () => send("hint");
  part("#undo").onclick = () => send("undo");

  return { load, offerGames };
})();
