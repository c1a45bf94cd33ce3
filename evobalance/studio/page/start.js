function showScreen() {
  const screen = location.hash === "#play" ? "play" : "cards";
  for (const name of ["cards", "play"]) {
    part(`#${name}-screen`).hidden = name !== screen;
    part(`nav a[href="#${name}"]`).ariaCurrent = name === screen ? "page" : null;
  }
}

let isLost = false;

// The engine, a try and the file can each change without this page.
async function follow() {
  try {
    const status = await ask("status");
    if (isLost) notify("#trouble", "");
    isLost = false;
    const isReadier = status.ready.length > studio.ready.length;
    studio.ready = status.ready;
    const waiting = ["The engine", "The bot master, which gives the hints,"][status.ready.length];
    notify("#compiling", waiting && `${waiting} is getting ready. The first time, compiling it takes a minute or two. You can write cards meanwhile.`);
    tries.draw(status.tries);
    await cards.whenSaved();
    if (status.version !== studio.design.version && part("#editor").hidden) await cards.load();
    if (isReadier && part("#table").hidden) await play.load().catch(() => {});
  } catch (error) {
    isLost = true;
    notify("#trouble", error.message);
  }
  setTimeout(follow, studio.tries.running || studio.ready.length < 2 ? 500 : 2000);
}

addEventListener("hashchange", showScreen);
showScreen();
cards.load().then(() => {
  if (studio.design.draft && !studio.design.error) editor.resume(studio.design.draft);
  follow();
}, (error) => notify("#trouble", error.message));
