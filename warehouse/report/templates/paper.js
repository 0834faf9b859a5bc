// A table as it is printed. Paper has no button for more rows, and cannot scroll sideways.

// A4 less the margins of page.css, and half of that less the gap between two figures.
const PAPER_WIDTH = 700, HALF_PAPER_WIDTH = 340;
// A table that the reader has searched or filtered is printed at greater length.
const PRINTED_ROWS = 100, PRINTED_CHOSEN_ROWS = 1000;
// As in page.css. A column of sentences needs more than its longest word.
const PRINTED_FONT_SIZE = 9, CELL_PADDING = 9, SENTENCE_WIDTH = 110;

function printedWidth({ heading, values, format }, rows) {
  const texts = rows.map((row) => (values[row] === null ? "" : format(values[row])));
  const longestWord = d3.max([heading, ...texts].flatMap((text) => text.split(" ")), widthOf);
  const hasSentences = texts.some((text) => text.length > 30);
  return Math.max((longestWord * PRINTED_FONT_SIZE) / FONT_SIZE, hasSentences ? SENTENCE_WIDTH : 0) + CELL_PADDING;
}

// Columns that do not fit go on in a further table, which repeats the first column.
function columnsByTable([first, ...others], rows) {
  const tables = [[first]], room = PAPER_WIDTH - printedWidth(first, rows);
  let used = 0;
  for (const column of others) {
    const width = printedWidth(column, rows);
    if (used && used + width > room) {
      tables.push([first]);
      used = 0;
    }
    tables.at(-1).push(column);
    used += width;
  }
  return tables;
}

function printed(listing) {
  const choices = listing.controls.filter(({ value }) => value).map(({ name, ariaLabel, selectedOptions, value }) =>
    `${name === "q" ? "Search" : ariaLabel}: ${selectedOptions?.[0].text ?? value}.`);
  const rows = listing.found.slice(0, Math.max(listing.body.rows.length, choices.length ? PRINTED_CHOSEN_ROWS : PRINTED_ROWS));
  const tables = columnsByTable(listing.shownColumns(), rows).map((columns) => {
    const headings = columns.map(({ heading, type }) => element("th", { className: type }, heading));
    return element("table", { style: `--columns: ${columns.length}` }, element("thead", {}, element("tr", {}, ...headings)), element("tbody", {}, ...listing.rowsOf(rows, columns)));
  });
  return [element("p", { className: "quiet" }, [`${listing.counted(rows.length)}.`, ...choices].join(" ")), ...tables];
}
