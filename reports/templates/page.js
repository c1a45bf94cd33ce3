// The bar may take several lines, and what sticks or scrolls to the top must stop below it.
const bar = document.querySelector("nav");
new ResizeObserver(() => document.documentElement.style.setProperty("--bar-height", `${bar.offsetHeight}px`)).observe(bar);

// A link gets its picture only when it is clicked, so that the page holds each once.
for (const link of document.querySelectorAll(".slide a")) {
  link.href = "#";
  link.addEventListener("click", () => (link.href = link.closest(".slide").querySelector("img").src));
}
