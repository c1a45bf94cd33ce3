const button = /** @type {HTMLElement} */ (document.querySelector(".how button"));
button.hidden = false;
button.addEventListener("click", () => window.print());

const SMALLEST = 2; // points
const STEP = 0.25;

/**
 * The largest letters with which all of it is inside the box. Only the browser knows its fonts.
 * @param {HTMLElement} box
 */
function fit(box) {
  const overflows = () => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
  let size = Number(box.dataset.fit) + STEP;
  do {
    size -= STEP;
    box.style.setProperty("--size", String(size));
  } while (size > SMALLEST && overflows());
}

/** @type {Map<string | undefined, Element>} */
const fitted = new Map();
for (const card of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".card"))) {
  const copy = fitted.get(card.dataset.kind);
  if (copy) {
    card.replaceWith(copy.cloneNode(true));
  } else {
    /** @type {NodeListOf<HTMLElement>} */ (card.querySelectorAll("[data-fit]")).forEach(fit);
    fitted.set(card.dataset.kind, card);
  }
}
fit(/** @type {HTMLElement} */ (document.querySelector(".players")));
