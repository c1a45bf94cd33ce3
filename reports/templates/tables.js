for (const table of /** @type {NodeListOf<HTMLTableElement>} */ (document.querySelectorAll("table.sortable"))) {
  const headers = [...table.rows[0].cells];
  for (const header of headers) header.addEventListener("click", () => sortBy(table, headers, header.cellIndex));
}

/**
 * Numbers start with the largest and text with A. Blanks stay at the bottom either way.
 * @param {HTMLTableElement} table @param {Element[]} headers @param {number} column
 */
function sortBy(table, headers, column) {
  const rows = [...table.tBodies[0].rows];
  const isNumeric = rows.some((row) => "order" in row.cells[column].dataset);
  const before = headers[column].getAttribute("aria-sort");
  const isAscending = before ? before === "descending" : !isNumeric;
  const sign = isAscending ? 1 : -1;
  rows.sort((one, other) => {
    const [a, b] = [one.cells[column], other.cells[column]];
    if (!isNumeric) return sign * a.textContent.localeCompare(b.textContent, undefined, { numeric: true });
    const [x, y] = [Number(a.dataset.order), Number(b.dataset.order)];
    return Number.isNaN(x - y) ? Number(Number.isNaN(x)) - Number(Number.isNaN(y)) : sign * (x - y);
  });
  table.tBodies[0].append(...rows);
  for (const header of headers) header.removeAttribute("aria-sort");
  headers[column].setAttribute("aria-sort", isAscending ? "ascending" : "descending");
}

// A phone draws no scroll bar, so a table that goes on to the side says so.
for (const frame of document.querySelectorAll(".scroll")) {
  const hint = document.createElement("p");
  hint.className = "sideways";
  hint.textContent = "Scroll sideways for more →";
  hint.hidden = true;
  frame.before(hint);
  const showHint = () => hint.toggleAttribute("hidden", frame.scrollWidth <= frame.clientWidth + 1);
  const watcher = new ResizeObserver(() => requestAnimationFrame(showHint));
  for (const element of [frame, ...frame.children]) watcher.observe(element);
}
