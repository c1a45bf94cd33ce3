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

const printSummary = document.getElementById("print-summary");
printSummary.hidden = false;
printSummary.addEventListener("click", () => {
  document.body.classList.add("summary-only");
  window.print();
});
window.addEventListener("afterprint", () => document.body.classList.remove("summary-only"));
