// Tables to filter, sort and download. A table's state is a flat object of text:
// `q`, `sort`, `columns`, and for a column KEY: `KEY` (blank, filled, is:VALUE), `KEY.min`, `KEY.max`, `KEY.text`.

const FIRST_ROWS = 15, SHORT_TABLE = 40, MORE_ROWS = 100, MOST_CHOICES = 60, GENES_LISTED = 8;
const FORMULA = new RegExp(`^(?:${SHARED.formula})`);
// Shown and filtered in percent.
const isShare = (key) => key.endsWith("_share");
const inWords = (value) => (value === true ? "yes" : value === false ? "no" : value);
const isSame = (one, other) => String(new URLSearchParams(one)) === String(new URLSearchParams(other));

// The search and the CSV have the whole list.
function firstGenes(list) {
  const names = list.split(", ");
  return names.length > GENES_LISTED + 1 ? `${names.slice(0, GENES_LISTED).join(", ")} and ${names.length - GENES_LISTED} more` : list;
}

function formatOf({ key, values, type }) {
  if (SHARED.list_columns.includes(key)) return firstGenes;
  if (type !== "number") return inWords;
  if (isShare(key)) return d3.format(".1%");
  if (/(fdr|p_value)$/.test(key)) return (value) => d3.format(value && value < 0.001 ? ".1~e" : ".2~g")(value);
  if (values.every((value) => value === null || Number.isInteger(value))) return wholeNumber;
  return (value) => value.toFixed(Math.abs(value) >= 100 ? 0 : /probability|auroc/.test(key) ? 3 : 2).replace(/^-(?=[0.]+$)/, "");
}

function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  return `"${(FORMULA.test(value) ? "'" + value : value).replaceAll('"', '""')}"`;
}

class Listing {
  constructor(holder) {
    Object.assign(this, dataOf(holder));
    for (const column of this.columns) {
      if (column.levels) column.values = column.values.map((place) => column.levels[place]);
      column.type = typeof column.values.find((value) => value !== null);
      column.format = formatOf(column);
    }
    this.rows = d3.range(this.columns[0].values.length);
    this.search = new Search(this.columns);
    this.isShort = this.rows.length <= (this.is_prose ? SHORT_TABLE : FIRST_ROWS) && !Object.keys(this.views).length && !this.is_private;
    this.orders = new Map();
    this.build(holder);
    this.show(address.read(`${this.id}.`));
    addEventListener("hashchange", () => this.restore());
    addEventListener("beforeprint", () => this.paper.replaceChildren(...printed(this)));
    addEventListener("afterprint", () => this.paper.replaceChildren());
  }

  // Closing a gene's panel changes the address too, and must leave the table as it is.
  restore() {
    const state = address.read(`${this.id}.`);
    if (!this.is_private && !isSame(state, this.state)) this.show(state);
  }

  change(state) {
    this.show(Object.fromEntries(Object.entries(state).filter(([, value]) => value !== "")));
    if (!this.is_private) address.write(`${this.id}.`, this.state);
  }

  // ---- Which rows

  testsOf({ key, values }, state) {
    const choice = state[key], text = state[`${key}.text`]?.trim().toLowerCase();
    const [min, max] = [".min", ".max"].map((end) => parseFloat(state[key + end]) / (isShare(key) ? 100 : 1));
    return [
      choice === "blank" && ((row) => values[row] === null),
      choice === "filled" && ((row) => values[row] !== null),
      choice?.startsWith("is:") && ((row) => `is:${values[row]}` === choice),
      !isNaN(min) && ((row) => values[row] !== null && values[row] >= min),
      !isNaN(max) && ((row) => values[row] !== null && values[row] <= max),
      text && ((row) => String(values[row] ?? "").toLowerCase().includes(text)),
    ].filter(Boolean);
  }

  // Blanks come last either way.
  ordered(sort = "") {
    const column = this.columns.find(({ key }) => key === sort.replace(/^-/, ""));
    if (!column) return this.rows;
    if (!this.orders.has(sort)) {
      const values = column.values.map((value) => value?.toLowerCase?.() ?? value);
      const compare = sort.startsWith("-") ? d3.descending : d3.ascending;
      this.orders.set(sort, [...this.rows].sort((a, b) =>
        (values[a] === null) - (values[b] === null) || compare(values[a], values[b]) || 0));
    }
    return this.orders.get(sort);
  }

  filtered(rows, state) {
    const tests = this.columns.flatMap((column) => this.testsOf(column, state));
    return rows.filter((row) => tests.every((test) => test(row)));
  }

  matching(state, searched) {
    const rows = this.filtered(this.ordered(state.sort), state);
    if (!searched) return rows;
    const found = rows.filter((row) => searched.rows.has(row)), isNamed = (row) => searched.named.has(row);
    return [...found.filter(isNamed), ...found.filter((row) => !isNamed(row))];
  }

  download() {
    const lines = [
      this.columns.map(({ key }) => csvCell(key)),
      ...this.found.map((row) => this.columns.map(({ values }) => csvCell(values[row]))),
    ];
    const text = lines.map((cells) => cells.join(",") + "\n").join("");
    // Without the mark, Excel misreads any letter beyond ASCII.
    save(`${this.id}.csv`, "text/csv", /[^\0-\x7f]/.test(text) ? "\ufeff" + text : text);
  }

  // ---- Built once

  control(tag, name, ariaLabel, properties, ...children) {
    const control = element(tag, { name, ariaLabel, ...properties }, ...children);
    control.addEventListener("input", () => this.change({ ...this.state, [name]: control.value }));
    this.controls.push(control);
    return control;
  }

  filterOf({ key, heading, type, values }) {
    const distinct = new Set(values), hasBlanks = distinct.delete(null), inputs = [];
    const isChoice = type !== "number" && distinct.size <= MOST_CHOICES;
    if (type === "number") {
      const ends = [["min", "at least"], ["max", "at most"]].map(([end, words]) =>
        this.control("input", `${key}.${end}`, `${heading}, ${words}`, { type: "number", step: "any", placeholder: end + (isShare(key) ? " %" : "") }));
      inputs.push(element("div", {}, ...ends));
    } else if (!isChoice) {
      inputs.push(this.control("input", `${key}.text`, `${heading} contains`, { type: "search", placeholder: "contains" }));
    }
    const choices = [
      ...(isChoice ? [...distinct].sort().map((value) => [inWords(value), `is:${value}`]) : []),
      ...(hasBlanks ? [["has a value", "filled"], ["not known", "blank"]] : []),
    ].map(([text, value]) => new Option(text, value));
    if (choices.length) inputs.push(this.control("select", key, heading, {}, new Option("any", ""), ...choices));
    return element("td", {}, ...inputs);
  }

  headingOf({ key, heading, help, type }) {
    const [first, second] = type === "string" || /fdr|effect$|difference|rank$|p_value|^z$/.test(key) ? [key, `-${key}`] : [`-${key}`, key];
    const onclick = () => this.change({ ...this.state, sort: this.state.sort === first ? second : first });
    return element("th", { scope: "col", className: type }, element("button", { onclick, title: help }, heading));
  }

  glossary() {
    const entries = this.columns.map((column) => {
      const onchange = () => {
        const ticked = this.columns.filter(({ box }) => box.checked).map(({ key }) => key);
        this.change({ ...this.state, columns: ticked.join("|") });
      };
      column.box = element("input", { type: "checkbox", onchange });
      return [
        element("dt", {}, element("label", {}, column.box, column.heading)),
        element("dd", {}, column.help, " ", element("code", {}, column.key)),
      ];
    });
    return element("details", {}, element("summary", {}, "Columns, and what they mean"), element("dl", {}, ...entries.flat()));
  }

  build(holder) {
    this.controls = [];
    for (const column of this.columns) [column.head, column.filter] = [this.headingOf(column), this.filterOf(column)];
    const views = Object.entries(this.views).filter(([, state]) =>
      Object.keys(state).every((name) => name === "sort" || this.columns.some(({ key }) => key === name.split(".")[0])));
    this.buttons = (views.length ? [["All", {}], ...views] : []).flatMap(([name, state]) => {
      const size = this.filtered(this.rows, state).length, count = element("small");
      const onclick = () => this.change({ ...state, q: this.state.q ?? "", columns: this.state.columns ?? "" });
      return size ? [element("button", { onclick, view: state, size, count }, `${name} `, count)] : [];
    });
    const placeholder = this.search.hasGenes ? "Search, or paste a list of genes" : "Search";
    const search = this.control("input", "q", `Search: ${this.title}`, { type: "search", placeholder });
    this.body = element("tbody");
    this.status = element("span", { role: "status" });
    this.notes = element("div", { className: "notes", ariaLive: "polite" });
    this.paper = element("div", { className: "printed" });
    this.more = element("button", { onclick: () => this.fill(this.body.rows.length + MORE_ROWS) }, "Show more");
    this.wider = element("p", { className: "quiet wider", hidden: true }, "Scroll sideways for more columns →");
    const head = element("thead", {},
      element("tr", {}, ...this.columns.map(({ head }) => head)),
      element("tr", { className: "filters" }, ...this.columns.map(({ filter }) => filter)));
    this.table = element("table", {}, head, this.body);
    const scroll = element("div", { className: "scroll", tabIndex: 0, role: "region", ariaLabel: this.title }, this.table);
    // A phone draws no scroll bar, and a table that is cut between two columns looks whole.
    const watcher = new ResizeObserver(() => (this.wider.hidden = scroll.scrollWidth <= scroll.clientWidth + 1));
    for (const watched of [scroll, this.table]) watcher.observe(watched);
    holder.classList.toggle("short", this.isShort);
    holder.classList.toggle("prose", this.is_prose);
    holder.append(
      element("div", { className: "views" }, ...this.buttons, search),
      this.notes,
      this.paper,
      this.wider,
      scroll,
      element("div", { className: "tools" }, this.status, this.more,
        element("button", { onclick: () => this.download() }, "Download CSV"), this.glossary()));
  }

  // ---- Drawn at every change

  show(state) {
    this.state = state;
    const { columns, q, ...filters } = state, searched = this.search.find(q ?? "");
    this.found = this.matching(state, searched);
    showNotes(this.notes, searched ? this.search.notes(searched, this.found) : []);
    for (const control of this.controls) {
      const value = String(state[control.name] ?? "");
      if (control.value !== value) control.value = value;
    }
    for (const button of this.buttons) {
      button.ariaPressed = isSame(button.view, filters);
      button.count.textContent = `(${wholeNumber(searched ? this.filtered([...searched.rows], button.view).length : button.size)})`;
    }
    for (const column of this.columns) {
      const order = { [column.key]: "ascending", [`-${column.key}`]: "descending" }[state.sort];
      const isChosen = columns ? columns.split("|").includes(column.key) : !column.is_hidden;
      // No filter works out of sight, and a column does not vanish while its filter is edited.
      const isUsed = order || this.testsOf(column, state).length || column.filter.contains(document.activeElement);
      column.box.checked = Boolean(isChosen || isUsed);
      column.head.hidden = column.filter.hidden = !column.box.checked;
      column.head.ariaSort = order ?? null;
    }
    this.table.style.setProperty("--columns", this.shownColumns().length);
    this.fill(this.isShort ? SHORT_TABLE : FIRST_ROWS);
  }

  cell(column, row) {
    const value = column.values[row], text = value === null ? "" : column.format(value);
    if (!column.key.endsWith("symbol")) {
      const cell = element("td", { className: text.length > 30 ? "long" : column.type }, ...typeset(text));
      cell.classList.toggle("word", column.type === "string" && /^\S{1,16}$/.test(text));
      cell.dataset.heading = column.heading;
      return cell;
    }
    // Only the report has a panel for a gene's evidence.
    const ids = document.querySelector("dialog") && this.columns.find(({ key }) => key === column.key.replace("symbol", "gene_id"));
    const onclick = () => dispatchEvent(new CustomEvent("opengene", { detail: ids.values[row] }));
    return element("td", { className: "name" }, ids ? element("button", { className: "link", onclick }, text) : text);
  }

  shownColumns() {
    return this.columns.filter(({ head }) => !head.hidden);
  }

  rowsOf(rows, columns) {
    return rows.map((row) => element("tr", {}, ...columns.map((column) => this.cell(column, row))));
  }

  counted(size) {
    const total = this.found.length;
    return `${wholeNumber(size)} of ${wholeNumber(total)} ${this.noun}${total === 1 ? "" : "s"}`;
  }

  fill(size) {
    const rows = this.found.slice(0, size);
    this.body.replaceChildren(...this.rowsOf(rows, this.shownColumns()));
    this.status.textContent = this.counted(rows.length);
    this.more.hidden = rows.length === this.found.length;
  }
}

for (const holder of document.querySelectorAll(".listing")) new Listing(holder);
