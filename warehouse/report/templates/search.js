// Finds a table's rows by a list of names or by words, and accounts for every name.

class Search {
  constructor(columns) {
    this.textColumns = columns.filter(({ type }) => type === "string");
    const genes = columns.filter(({ key }) => SHARED.gene_columns.includes(key));
    this.hasGenes = genes.length > 0;
    this.nameColumns = this.hasGenes ? genes : columns.slice(0, 1);
  }

  // Made at the first search, so that the page opens sooner.
  index() {
    const rows = d3.range(this.nameColumns[0].values.length);
    this.texts = rows.map((row) => ` ${this.textColumns.map(({ values }) => values[row]).join(" ")}`.toLowerCase());
    const namesOf = (row) => this.nameColumns.flatMap(({ values }) => (values[row] === null ? [] : String(values[row]).split(", ")));
    this.rowsOf = d3.rollup(rows.flatMap((row) => namesOf(row).map((name) => [name, row])), (pairs) => pairs.map(([, row]) => row), ([name]) => name);
    this.own = new Map([...this.rowsOf.keys()].map((name) => [name.toUpperCase(), name]));
  }

  // `rows` are all that were found, and `named` those of the typed names, which are shown first.
  find(query) {
    const words = query.toLowerCase().split(/[\s,;]+/).filter(Boolean);
    if (!words.length) return undefined;
    if (!this.texts) this.index();
    const names = readNames(query, this.own, this.hasGenes), symbols = symbolsOf(names);
    const isList = symbols.length > 1;
    // One word may stand anywhere. Each of several must begin a word.
    const patterns = words.map((word) => new RegExp((words.length > 1 ? "(?<![a-z0-9])" : "") + word.replace(/[^\w\s]/g, "\\$&")));
    const holding = isList ? [] : d3.range(this.texts.length).filter((row) => patterns.every((pattern) => pattern.test(this.texts[row])));
    if (names.length > 1 && holding.length) return { rows: new Set(holding), named: new Set(), names: [], isPhrase: true };
    const named = new Set(symbols.flatMap((symbol) => this.rowsOf.get(symbol) ?? []));
    const isText = holding.length > 0 && !names.some((name) => name.symbols.length);
    return { rows: new Set([...named, ...holding]), named, names: isText ? [] : names };
  }

  // `shown` are the rows that the filters left.
  notes({ names, isPhrase }, shown) {
    if (isPhrase) return ["These rows hold every word of the search."];
    const kept = new Set(shown), symbols = symbolsOf(names);
    return nameNotes(names, {
      "Not in this table": symbols.filter((symbol) => !this.rowsOf.has(symbol)),
      "Hidden by the view or the filters": symbols.filter((symbol) => this.rowsOf.get(symbol)?.every((row) => !kept.has(row))),
    });
  }
}
