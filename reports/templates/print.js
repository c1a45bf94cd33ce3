const printSummary = /** @type {HTMLElement} */ (document.getElementById("print-summary"));
printSummary.hidden = false;
printSummary.addEventListener("click", () => {
  document.body.classList.add("summary-only");
  window.print();
});

// Paper cannot scroll. A table that is too wide for it is printed in pieces, each with the first column.
const PAPER_EMS = 62; // the width of A4 within the margins, in a printed table's letters

/** @param {HTMLTableElement} table */
const copyOf = (table) => /** @type {HTMLTableElement} */ (table.cloneNode(true));

/** @param {Element} frame */
function cutIntoPieces(frame) {
  const table = /** @type {HTMLTableElement} */ (frame.firstElementChild);
  const pieces = document.createElement("div");
  pieces.className = "pieces";
  frame.before(pieces);
  const groups = columnsThatFit(pieces.appendChild(copyOf(table)));
  if (groups.length > 1) pieces.replaceChildren(...groups.map((columns) => withColumns(table, columns)));
  else pieces.remove();
}

/** @param {HTMLTableElement} table */
function columnsThatFit(table) {
  table.style.width = "min-content";
  const em = parseFloat(getComputedStyle(table).fontSize);
  const spacing = parseFloat(getComputedStyle(table).borderSpacing);
  const headers = [...(table.tHead?.rows ?? [])].at(-1)?.cells ?? [];
  const [first, ...widths] = [...headers].map((cell) => (cell.offsetWidth + spacing) / em);
  /** @type {number[][]} */
  const groups = [];
  let room = 0;
  widths.forEach((width, place) => {
    if (width > room) {
      groups.push([0]);
      room = PAPER_EMS - first;
    }
    groups.at(-1)?.push(place + 1);
    room -= width;
  });
  return groups;
}

/** @param {HTMLTableElement} table @param {number[]} columns */
function withColumns(table, columns) {
  const copy = copyOf(table);
  copy.style.setProperty("--columns", String(columns.length - 1));
  for (const row of copy.rows) {
    const second = row.cells[1]; // the name of a heat map's axis spans the columns
    if (second.colSpan > 1) second.colSpan = columns.length - 1;
    else row.replaceChildren(...columns.map((column) => row.cells[column]));
  }
  return copy;
}

function removePieces() {
  for (const pieces of document.querySelectorAll(".pieces")) pieces.remove();
}

/** @type {HTMLDetailsElement[]} */
const unfolded = [];

window.addEventListener("beforeprint", () => {
  removePieces();
  for (const fold of document.querySelectorAll("details")) {
    if (fold.open || !fold.classList.contains("table")) continue;
    fold.open = true;
    unfolded.push(fold);
  }
  document.querySelectorAll(".scroll:not(details:not([open]) *)").forEach(cutIntoPieces);
});
window.addEventListener("afterprint", () => {
  removePieces();
  for (const fold of unfolded.splice(0)) fold.open = false;
  document.body.classList.remove("summary-only");
});
