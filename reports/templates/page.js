// The bar may take several lines, and what sticks or scrolls to the top must stop below it.
for (const bar of document.querySelectorAll("nav")) {
  const measure = () => document.documentElement.style.setProperty("--bar-height", `${bar.offsetHeight}px`);
  new ResizeObserver(measure).observe(bar);
  measure();
}

// A link from the studio to an alert comes for its game.
const linked = document.getElementById(location.hash.slice(1))?.nextElementSibling;
if (linked instanceof HTMLDetailsElement && linked.querySelector(".stepper")) linked.open = true;

// A link gets its picture only when it is clicked, so that the page holds each once.
for (const slide of document.querySelectorAll(".slide")) {
  const [link, picture] = [slide.querySelector("a"), slide.querySelector("img")];
  if (!link || !picture) continue;
  link.href = "#";
  link.addEventListener("click", () => link.setAttribute("href", picture.src));
}
