const editor = (() => {
  const form = part("#editor");
  const FIELDS = ["label", "text", "points", "extra_food", "copies", "beside"];
  const MOST_WORDS = 40;
  let open = null; // the card and the trait, and the values that the fields began with
  let timer;
  let asked = 0;
  let drafts = Promise.resolve(); // in order, or an older one could land last

  const values = () => Object.fromEntries(FIELDS.map((name) => [name, form.elements[name].value]));
  const isDirty = () => open && FIELDS.some((name) => values()[name] !== open.before[name]);

  function edit() {
    const { beside, ...fields } = values();
    const given = Object.entries(fields).filter(([name, value]) => !open.card || value !== open.before[name]);
    // Points would follow the extra food, unless they are given with it.
    if (fields.extra_food !== open.before.extra_food) given.push(["points", fields.points]);
    return { kind: "card", card: open.card, trait: open.trait, beside, ...Object.fromEntries(given) };
  }

  function keepDraft() {
    const draft = { editor: open && { ...open, values: values() } };
    drafts = drafts.then(() => ask("draft", draft)).catch((error) => notify("#trouble", error.message));
    return drafts;
  }

  function mark(mistake) {
    const letters = [...form.elements.text.value];
    const [start, end] = mistake ? [mistake.start, mistake.end] : [0, 0];
    const marked = end > start && make("mark", {}, letters.slice(start, end).join(""));
    part("#marks").replaceChildren(make("span", {}, letters.slice(0, start).join(""), marked, letters.slice(end).join(""), "\n"));
    part("#marks").scrollTop = form.elements.text.scrollTop;
  }

  // In place of the word that is half typed.
  function insert(word) {
    const text = form.elements.text;
    const before = text.value.slice(0, text.selectionStart).replace(/[\p{L}\p{N}_'’]*$/u, "");
    const written = /(^|\.)\s*$/.test(before) ? word[0].toUpperCase() + word.slice(1) : word;
    text.setRangeText(`${/\S$/.test(before) ? " " : ""}${written} `, before.length, text.selectionStart, "end");
    text.focus();
    changed();
  }

  async function read() {
    if (!open) return;
    const text = form.elements.text;
    const number = ++asked;
    const caret = [...text.value.slice(0, text.selectionStart)].length;
    const found = await ask("read", { edit: edit(), text: text.value, caret }).catch((error) => ({ words: [], mistake: error }));
    if (number !== asked || !open) return;
    // A sentence that is only unfinished is no mistake yet.
    const isUnfinished = found.words.length && (found.mistake?.end ?? 0) >= text.value.trimEnd().length - 1 && caret >= found.mistake?.end;
    const words = found.words.slice(0, MOST_WORDS).map((word) => button(word, () => insert(word)));
    words.forEach((word, place) => (word.tabIndex = place ? -1 : 0));
    if (!part("#followers").contains(document.activeElement)) part("#followers").replaceChildren(...words);
    mark(isUnfinished ? null : found.mistake);
    text.ariaInvalid = Boolean(found.mistake && !isUnfinished);
    part("#reading").className = found.mistake ? (isUnfinished ? "muted" : "bad") : "understood";
    part("#reading").textContent = isUnfinished
      ? "The sentence is not finished yet."
      : (found.mistake?.message ?? (text.value.trim() ? `Understood as: ${found.understood}` : ""));
  }

  function changed() {
    asked++;
    mark(null);
    keepDraft();
    clearTimeout(timer);
    timer = setTimeout(read, 150);
  }

  function show(state, shown) {
    open = state;
    const { design } = studio;
    const card = design.cards.find(({ name }) => name === open.card);
    const others = Object.entries(design.traits).map(([name, { label }]) => [name, label]);
    offer(form.elements.beside, [["", "nothing"], ...others]);
    for (const name of FIELDS) form.elements[name].value = shown[name];
    part("#editor-title").textContent = card?.label ?? "A new card";
    part("#beside").hidden = Boolean(open.card);
    part("#remove").hidden = !card?.copies;
    const traits = (card?.traits ?? []).map((trait) =>
      Object.assign(button(design.traits[trait].label, () => begin(card, trait)), { ariaPressed: trait === open.trait }),
    );
    const sharing = design.cards.filter((other) => other.copies && other.traits.includes(open.trait)).length;
    const warning = sharing > 1 && make("span", { className: "muted" }, `This trait is on ${sharing} kinds of card.`);
    part("#which-trait").replaceChildren(...(traits[1] ? traits : []), warning || "");
    part("#which-trait").hidden = !traits[1] && !warning;
    part("#editor-trouble").textContent = part("#reading").textContent = "";
    form.hidden = false;
    changed();
  }

  const mayLeave = () => !isDirty() || confirm("Give up the changes that you have not saved?");

  // With no card, a new one, which may start from one of the gallery.
  function begin(card, trait = card?.traits[0], sample = {}) {
    if (!mayLeave()) return;
    const known = card ? { ...studio.design.traits[trait], copies: card.copies } : { points: 1, extra_food: 0, copies: 4 };
    const before = Object.fromEntries(FIELDS.map((name) => [name, String(known[name] ?? "")]));
    show({ card: card?.name ?? "", trait: trait ?? "", before }, { ...before, ...sample });
    form.elements[card || sample.text ? "text" : "label"].focus();
  }

  function close() {
    const card = open?.card;
    open = null;
    form.hidden = true;
    (cards.buttonOf(card) ?? part("#add")).focus();
    return keepDraft();
  }

  async function send(change) {
    try {
      await cards.save(change);
    } catch (error) {
      part("#editor-trouble").textContent = error.message;
      return false;
    }
    await close();
    return true;
  }

  form.addEventListener("input", changed);
  form.elements.text.addEventListener("click", changed);
  form.elements.text.addEventListener("scroll", (event) => (part("#marks").scrollTop = event.target.scrollTop));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(edit());
  });
  form.addEventListener("keydown", (event) => event.key === "Escape" && mayLeave() && close());
  part("#followers").addEventListener("keydown", (event) => {
    const beside = { ArrowLeft: "previousElementSibling", ArrowRight: "nextElementSibling" }[event.key];
    event.target[beside]?.focus();
  });
  part("#save-and-try").onclick = async () => (await send(edit())) && tries.start();
  part("#cancel").onclick = close;
  part("#remove").onclick = () => confirm("Take this card out of the deck?") && send({ kind: "remove", card: open.card });
  // The draft that is waiting its turn would be lost with the page.
  addEventListener("pagehide", () => open && ask("draft", { editor: { ...open, values: values() } }).catch(() => {}));

  return { begin, resume: ({ values: shown, ...state }) => show(state, shown) };
})();
