const printSummary = document.getElementById("print-summary");
printSummary.hidden = false;
printSummary.addEventListener("click", () => {
  document.body.classList.add("summary-only");
  window.print();
});

// Paper cannot scroll. A table that is too wide for it is printed in pieces, each with the first column.
const PAPER_EMS = 62; // the width of A4 within the margins, in a printed table's letters

function cutIntoPieces(frame) {
  const table = frame.firstElementChild;
  const pieces = document.createElement("div");
  pieces.className = "pieces";
  frame.before(pieces);
  const groups = columnsThatFit(pieces.appendChild(table.cloneNode(true)));
  if (groups.length > 1) pieces.replaceChildren(...groups.map((columns) => withColumns(table, columns)));
  else pieces.remove();
}

function columnsThatFit(table) {
  table.style.width = "min-content";
  const em = parseFloat(getComputedStyle(table).fontSize);
  const spacing = parseFloat(getComputedStyle(table).borderSpacing);
  const [first, ...widths] = [...[...table.tHead.rows].at(-1).cells].map((cell) => (cell.offsetWidth + spacing) / em);
  const groups = [];
  let room = 0;
  widths.forEach((width, place) => {
    if (width > room) {
      groups.push([0]);
      room = PAPER_EMS - first;
    }
    groups.at(-1).push(place + 1);
    room -= width;
  });
  return groups;
}

function withColumns(table, columns) {
  const copy = table.cloneNode(true);
  copy.style.setProperty("--columns", columns.length - 1);
  for (const row of copy.rows) {
    if (row.cells[1].colSpan > 1) row.cells[1].colSpan = columns.length - 1; // the name of a heat map's axis
    else row.replaceChildren(...columns.map((column) => row.cells[column]));
  }
  return copy;
}

const removePieces = () => document.querySelectorAll(".pieces").forEach((pieces) => pieces.remove());

window.addEventListener("beforeprint", () => {
  removePieces();
  document.querySelectorAll(".scroll:not(details:not([open]) *)").forEach(cutIntoPieces);
});
window.addEventListener("afterprint", () => {
  removePieces();
  document.body.classList.remove("summary-only");
});
