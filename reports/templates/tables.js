for (const table of document.querySelectorAll("table.sortable")) {
  const headers = [...table.tHead.rows[0].cells];
  headers.forEach((header, column) => header.addEventListener("click", () => sortBy(table, headers, column)));
}

// Numbers start with the largest and text with A. Blanks stay at the bottom either way.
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
    return isNaN(x) || isNaN(y) ? isNaN(x) - isNaN(y) : sign * (x - y);
  });
  table.tBodies[0].append(...rows);
  headers.forEach((header) => header.removeAttribute("aria-sort"));
  headers[column].setAttribute("aria-sort", isAscending ? "ascending" : "descending");
}

// A phone draws no scroll bar, so a table that goes on to the side says so.
for (const frame of document.querySelectorAll(".scroll")) {
  const hint = document.createElement("p");
  hint.className = "sideways";
  hint.textContent = "Scroll sideways for more →";
  hint.hidden = true;
  frame.before(hint);
  const watcher = new ResizeObserver(() => requestAnimationFrame(() => (hint.hidden = frame.scrollWidth <= frame.clientWidth + 1)));
  watcher.observe(frame);
  watcher.observe(frame.firstElementChild);
}
