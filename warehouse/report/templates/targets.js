const PAGE = 15;
const DECIMALS = { "Confidence": 2, "Selectivity": 0, "Cancer probability": 3 };
const { columns, rows } = JSON.parse(document.getElementById("target-rows").textContent);
const table = document.querySelector("#targets table");
const search = document.getElementById("search");
const more = document.getElementById("more");
let shown = PAGE;

function render() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const found = rows.filter((row) => {
    const text = row.filter((value) => typeof value === "string").join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
  // The gene that was typed comes before those that merely mention it.
  found.sort((a, b) => words.includes(b[0].toLowerCase()) - words.includes(a[0].toLowerCase()));
  table.tBodies[0].replaceChildren();
  for (const row of found.slice(0, shown)) {
    const line = table.tBodies[0].insertRow();
    row.forEach((value, column) => {
      const cell = line.insertCell();
      cell.textContent = typeof value === "number" ? value.toFixed(DECIMALS[columns[column]]) : value;
      cell.classList.toggle("number", columns[column] in DECIMALS);
    });
  }
  const count = `${Math.min(shown, found.length)} of ${found.length.toLocaleString("en")} genes`;
  document.getElementById("count").textContent = count;
  more.hidden = shown >= found.length;
}

function sortBy(column, heading) {
  const first = columns[column] in DECIMALS ? "descending" : "ascending";
  const second = first === "descending" ? "ascending" : "descending";
  const order = heading.ariaSort === first ? second : first;
  for (const other of heading.parentNode.cells) other.ariaSort = null;
  heading.ariaSort = order;
  const sign = order === "ascending" ? 1 : -1;
  rows.sort(({ [column]: a }, { [column]: b }) => (a === null) - (b === null) || sign * ((a > b) - (a < b)));
  render();
}

const headings = table.tHead.insertRow();
columns.forEach((name, column) => {
  const heading = headings.appendChild(document.createElement("th"));
  const button = heading.appendChild(document.createElement("button"));
  heading.classList.toggle("number", name in DECIMALS);
  button.textContent = name;
  button.addEventListener("click", () => sortBy(column, heading));
});
search.addEventListener("input", () => { shown = PAGE; render(); });
more.addEventListener("click", () => { shown += 100; render(); });
render();
