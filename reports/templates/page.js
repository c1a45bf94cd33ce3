// The bar may take several lines, and what sticks or scrolls to the top must stop below it.
const bar = document.querySelector("nav");
new ResizeObserver(() => document.documentElement.style.setProperty("--bar-height", `${bar.offsetHeight}px`)).observe(bar);

// Set here, so that the file holds each picture once.
for (const link of document.querySelectorAll(".slide a")) link.href = link.closest(".slide").querySelector("img").src;
