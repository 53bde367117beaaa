"use strict";
const section = document.getElementById("students");
const table = section.querySelector("table");
const search = section.querySelector("input");
const showAll = document.getElementById("all");
const headings = [...table.tHead.rows[0].cells];
const collator = new Intl.Collator(undefined, { numeric: true });
const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const rows = [...table.tBodies[0].rows].map((element) => {
  const cells = [...element.cells].map((cell) => cell.textContent.trim());
  return { element, cells, text: fold(cells.join(" ")) };
});
// Laying out rows is what takes time, so a large class shows only the first that match.
let limit = Number(table.dataset.limit);

function draw() {
  const words = fold(search.value).split(/\s+/);
  const matching = rows.filter((row) => words.every((word) => row.text.includes(word)));
  const shown = document.createDocumentFragment();
  table.tBodies[0].replaceChildren();
  for (const { element } of matching.slice(0, limit)) {
    element.hidden = false;
    shown.append(element);
  }
  table.tBodies[0].append(shown);
  describe(matching.length);
}

function describe(matches) {
  showAll.hidden = matches <= limit;
  section.querySelector("output").value =
    `${matches} of ${rows.length}` + (showAll.hidden ? "" : `, the first ${limit} shown`);
}

function sortBy(heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const points = (text) => (Number.isNaN(parseFloat(text)) ? -1 : parseFloat(text));
  const compare = "number" in heading.dataset ? (a, b) => points(a) - points(b) : collator.compare;
  const column = heading.cellIndex;
  rows.sort((a, b) => sign * compare(a.cells[column], b.cells[column]));
  draw();
}

for (const heading of headings) heading.addEventListener("click", () => sortBy(heading));
search.addEventListener("input", draw);
showAll.addEventListener("click", () => {
  limit = Infinity;
  draw();
});
describe(rows.length);
