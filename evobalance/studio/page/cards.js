const cards = (() => {
  const VERDICTS = { strong: "▲ Too strong", weak: "▼ Too weak", fair: "● Fair", unclear: "○ Unclear" };

  const buttonOf = (name) => [...part("#deck").querySelectorAll(".face")].find((face) => face.value === name);

  function verdict(word, effect, low, high, players) {
    const size = low === null ? "" : ` ${signed(effect)} pp (${signed(low)} to ${signed(high)}), ${players} players`;
    return make("p", { className: `verdict ${word}` }, make("b", {}, VERDICTS[word]), size);
  }

  function priceButton(row) {
    const edit = { kind: "card", card: row.card, trait: row.trait, points: String(row.offer_points) };
    if (row.offer_extra_food !== null) edit.extra_food = String(row.offer_extra_food);
    if (row.offer_text) edit.text = row.offer_text;
    const food = edit.extra_food ? ` and ${edit.extra_food} extra food` : "";
    const words = `Make it ${counted(row.offer_points, "point")}${food}${edit.text ? `, reading “${edit.text}”` : ""}`;
    return button(words, () => saveOrSay(edit).then(() => buttonOf(row.card).focus()), "price");
  }

  // The newest try of this very card, as it was given or as it was offered.
  function judgement(card) {
    for (const done of studio.tries.done) {
      const row = done.cards.find((tried) => tried.card === card.name);
      if (row?.fingerprint === card.fingerprint) {
        if (row.reason && row.reason !== "borderline") return [make("p", { className: "verdict" }, make("b", {}, "No verdict"), `: ${row.reason}`)];
        const isOffered = row.offer_fingerprint !== row.fingerprint && Math.abs(row.offer_draw_effect) <= done.tolerance;
        return [verdict(row.verdict, row.draw_effect, row.draw_effect_low, row.draw_effect_high, done.players), isOffered && priceButton(row)];
      }
      if (row?.offer_fingerprint === card.fingerprint && row.offer_verdict) {
        return [verdict(row.offer_verdict, row.offer_draw_effect, row.offer_draw_effect_low, row.offer_draw_effect_high, done.players)];
      }
    }
    return card.state && card.copies ? [make("p", { className: "verdict muted" }, "Not tried as it now stands")] : [];
  }

  function drawCard(card) {
    const sides = card.traits.map((name) => {
      const { label, text, rule, points, extra_food: food } = studio.design.traits[name];
      const numbers = [counted(points, "point"), food && `+${food} food`].filter((told) => told).join(" · ");
      const words = rule.startsWith(text) ? text : rule.split(/;|\.$/)[0] + ".";
      return make("span", { className: "side" }, make("b", {}, label), make("small", {}, numbers), make("span", {}, words));
    });
    const state = card.copies ? card.state : "removed";
    const foot = make("span", { className: "foot" }, `× ${card.copies}`, state && make("em", {}, state));
    const face = Object.assign(button([...sides, foot], () => editor.begin(card), "face"), { value: card.name });
    return make("li", { className: state }, face, judgement(card));
  }

  function drawRule(rule) {
    const isSwitch = "is_on" in rule;
    const input = make("input", isSwitch ? { type: "checkbox", checked: rule.is_on } : { value: rule.value, placeholder: "none" });
    input.name = rule.key;
    input.onchange = () => {
      const value = isSwitch ? (rule.values ?? ["false", "true"])[Number(input.checked)] : input.value;
      saveOrSay({ kind: "rule", key: rule.key, value });
    };
    return make("label", { className: isSwitch ? "switch" : "" }, isSwitch ? [input, rule.label] : [rule.label, input]);
  }

  function drawRules(rules) {
    const inputs = [...part("#house-rules").querySelectorAll("input")];
    if (!inputs.length) return part("#house-rules").replaceChildren(...rules.map(drawRule));
    // In place, so that the field in which the next rule is being typed is left alone.
    inputs.forEach((input, place) => {
      if (input.type === "checkbox") input.checked = rules[place].is_on;
      else if (input !== document.activeElement) input.value = rules[place].value;
    });
  }

  function draw() {
    const { design } = studio;
    part("#file").textContent = design.is_saved ? design.file : `${design.file} (written at your first save)`;
    notify("#trouble", design.error && `${design.error}\nMend the file, and the studio goes on.`);
    part(".desk").inert = Boolean(design.error);
    if (design.error) return;
    const focused = document.activeElement.closest(".face")?.value;
    part("#deck").replaceChildren(...design.cards.map(drawCard));
    buttonOf(focused)?.focus();
    part("#deck-size").textContent = counted(design.cards.reduce((sum, card) => sum + card.copies, 0), "card");
    part("#start").hidden = !design.preset;
    offer(part("#preset"), design.presets.map((name) => [name, name]));
    part("#preset").value = design.preset;
    offer(part("#try-players"), design.players.map((count) => [count, `${count} players`]), 4);
    drawRules(design.house_rules);
    play.offerGames();
  }

  async function load() {
    studio.design = await ask("cards");
    draw();
  }

  let saves = Promise.resolve(); // in order, since each needs the version that the one before it leaves

  function save(edit) {
    const saved = saves.then(async () => {
      try {
        studio.design = await ask("save", { version: studio.design.version, edit });
        draw();
      } catch (error) {
        if (error.status === 409) await load();
        throw error;
      }
    });
    saves = saved.catch(() => {});
    return saved;
  }

  const saveOrSay = (edit) => save(edit).catch((error) => (draw(), notify("#trouble", error.message)));

  async function openGallery() {
    const choose = (sample) => (part("#gallery").close(), editor.begin(null, "", sample));
    const face = (sample) => make("span", { className: "side" }, make("b", {}, sample.label), make("span", {}, sample.text));
    const items = (await ask("gallery")).map((sample) => make("li", {}, button(face(sample), () => choose(sample), "face")));
    part("#gallery ul").replaceChildren(...items);
    part("#gallery").showModal();
  }

  part("#add").onclick = () => editor.begin(null);
  part("#open-gallery").onclick = openGallery;
  part("#preset").onchange = (event) => saveOrSay({ kind: "start", preset: event.target.value });

  return { load, draw, save, buttonOf, whenSaved: () => saves };
})();
