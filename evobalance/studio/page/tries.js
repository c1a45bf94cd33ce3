const tries = (() => {
  function drawTry(done, place) {
    const link = (file, words) => make("a", { href: `/tries/${token}/${done.name}/${file}`, target: "_blank" }, words);
    const findings = done.findings.map(({ topic, text }) => make("p", {}, make("b", {}, `${topic}. `), text));
    const about = make("small", { className: "muted" }, `${done.when} · ${done.players} players · ${done.games.toLocaleString("en")} games`);
    const links = make("p", { className: "tools" }, link("report.html", "Report"), link("changes.html", "Sheet for a publisher"));
    return make("details", { open: place === 0 }, make("summary", {}, done.title, about), links, findings);
  }

  function draw(now) {
    const names = (listed) => listed.done.map(({ name }) => name).join();
    const isNew = names(now) !== names(studio.tries);
    const hasEnded = studio.tries.running && !now.running;
    const hadFocus = part("#running").contains(document.activeElement);
    studio.tries = now;
    part("#running").hidden = !now.running;
    part("#try-options").hidden = Boolean(now.running);
    if (hasEnded) part("#try-trouble").textContent = now.failure;
    if (hasEnded && hadFocus) part("#try").focus();
    if (now.running) {
      const { task, share, seconds } = now.running;
      part("#running progress").value = share;
      part("#running p").textContent = share > 0.99 ? "Writing the report" : task + (seconds === null ? "" : ` · about ${seconds} s left`);
    }
    if (isNew) {
      part("#earlier").replaceChildren(...now.done.map(drawTry));
      cards.draw();
    }
  }

  async function start() {
    part("#try-trouble").textContent = "";
    try {
      draw((await ask("try", { players: Number(part("#try-players").value), effort: part("#effort").value })).tries);
      part("#stop").focus();
    } catch (error) {
      part("#try-trouble").textContent = error.message;
    }
  }

  part("#try").onclick = start;
  part("#stop").onclick = () => ask("stop", {});

  return { draw, start };
})();
