// Makes the oncoprint's panels for the chosen genes and subtype, from the data of oncoprint.py.

const GENES_ALONE = 20, GENES_SIDE_BY_SIDE = 8, MOST_GENES = 60, MOST_SUBTYPES = 40;
const EACH = "Each subtype", UNALTERED = "not altered", UNPROFILED = "not profiled", PROFILED = "has the data";
const ASSAYS = ["Mutation data", "Copy-number data", "Fusion data"];
// Copy number fills a cell, a fusion lies on it, and a mutation on that. These are their insets.
const INSETS = { amplified: 0, deleted: 0, fused: 2 }, MUTATION_INSET = 4;

// Neighbours that look alike merge, so that thousands of donors take few shapes.
function runsOf(name, kind, flags) {
  const runs = [];
  flags.forEach((isSet, place) => {
    if (isSet && flags[place - 1]) runs.at(-1).stop += 1;
    else if (isSet) runs.push({ name, kind, start: place, stop: place + 1 });
  });
  return runs;
}

class Oncoprint {
  constructor(figure, data) {
    Object.assign(this, data, { figure, colours: specOf(figure).legend });
    this.kinds = this.colours.map(([kind]) => kind);
    this.panels = this.panels.map((genes) => new Set(genes));
    this.own = new Map(this.symbols.map((symbol) => [symbol.toUpperCase(), symbol]));
    this.withDrivers = this.cohorts.filter(({ genes }) => genes.some(([, , isDriver]) => isDriver));
    this.build();
    this.show();
    addEventListener("hashchange", () => this.show());
  }

  build() {
    const names = this.cohorts.map(({ name }) => name), whole = names.pop();
    const choices = [...(names.length ? [EACH] : []), whole, ...names];
    this.opening = this.withDrivers.length > 2 ? EACH : whole;
    const oninput = () => {
      address.write("oncoprint.", { genes: this.input.value, subtype: this.select.value });
      this.show();
    };
    this.select = element("select", { ariaLabel: "Oncoprint: subtype", oninput, hidden: !names.length }, ...choices.map((name) => new Option(name, name)));
    this.input = element("input", { type: "search", ariaLabel: "Oncoprint: genes", placeholder: "Choose genes: type or paste a list", oninput });
    this.notes = element("div", { className: "notes", ariaLive: "polite" });
    this.figure.querySelector(".drawing").before(element("div", { className: "views" }, this.select, this.input), this.notes);
  }

  show() {
    const { genes = "", subtype } = address.read("oncoprint.");
    this.select.value = [...this.select.options].some(({ value }) => value === subtype) ? subtype : this.opening;
    if (this.input.value !== genes) this.input.value = genes;
    const names = readNames(genes, this.own), symbols = symbolsOf(names);
    const held = symbols.filter((symbol) => this.symbols.includes(symbol));
    const chosen = held.slice(0, MOST_GENES).map((symbol) => this.symbols.indexOf(symbol));
    const isEach = this.select.value === EACH;
    const wanted = !isEach ? this.cohorts.filter(({ name }) => name === this.select.value)
      : chosen.length || !this.withDrivers.length ? this.cohorts : this.withDrivers;
    const panels = wanted.slice(0, MOST_SUBTYPES)
      .map((cohort) => this.panel(cohort, chosen.length ? chosen : this.leading(cohort, isEach ? GENES_SIDE_BY_SIDE : GENES_ALONE)))
      .filter(({ rows }) => rows.length);
    const notes = nameNotes(names, {
      [`Not among the ${this.symbols.length} genes that this oncoprint holds`]: symbols.filter((symbol) => !held.includes(symbol)),
      [`Not drawn, because at most ${MOST_GENES} genes are`]: held.slice(MOST_GENES),
    });
    if (wanted.length > MOST_SUBTYPES) notes.push(`These are the ${MOST_SUBTYPES} largest subtypes. Choose another from the list.`);
    showNotes(this.notes, notes);
    const drawn = new Set(panels.flatMap(({ marks }) => marks.flatMap(({ data }) => data.map(({ kind }) => kind))));
    const legend = [...this.colours, [UNALTERED, "#e6e9ec"], [UNPROFILED, "#ffffff"], [PROFILED, "#80868b"]];
    redraw(this.figure, { panels, legend: legend.filter(([kind]) => drawn.has(kind)) });
  }

  // The most often altered drivers, or the most often altered genes if there is no driver.
  leading({ genes }, most) {
    const drivers = genes.filter(([, , isDriver]) => isDriver);
    return (drivers.length ? drivers : genes).slice(0, most).map(([gene]) => gene);
  }

  // Each donor has, for each gene, a bit for each kind of alteration, or -1 if not profiled.
  sortedDonors({ donors }, genes) {
    const places = new Map(genes.map((gene, place) => [gene, place]));
    const columns = donors.map(([assays, panel, cells]) => {
      const states = genes.map((gene) => (this.panels[panel].has(gene) ? 0 : -1));
      for (const cell of cells) {
        const place = places.get(cell >> 3);
        if (place !== undefined) states[place] = Math.max(states[place], 0) | (1 << (cell & 7));
      }
      const order = [...states.map((state) => +!(state > 0)), ...states.map((state) => (state < 0 ? 1 << 8 : state)), ...assays.map((has) => +!has)];
      return { states, assays, order: String.fromCharCode(...order) };
    });
    return d3.sort(columns, ({ order }) => order);
  }

  panel(cohort, genes) {
    const donors = this.sortedDonors(cohort, genes), shares = new Map(cohort.genes);
    const names = genes.map((gene, place) =>
      `${this.symbols[gene]} ${shares.get(gene) ?? (donors.some(({ states }) => states[place] >= 0) ? "0%" : "n/a")}`);
    const runs = (kind, test) => names.flatMap((name, place) => runsOf(name, kind, donors.map(({ states }) => test(states[place]))));
    const bars = (data, inset) => ({ kind: "barX", data, options: { y: "name", x1: "start", x2: "stop", fill: "kind", insetTop: inset, insetBottom: inset } });
    const layers = this.kinds.map((kind, bit) => ({ kind, data: runs(kind, (state) => state > 0 && Boolean(state & (1 << bit))) })).filter(({ data }) => data.length);
    const mutationInset = donors.some(({ assays }) => assays[1] || assays[2]) ? MUTATION_INSET : 0;
    const insetOf = ({ kind }) => INSETS[kind] ?? mutationInset;
    // A kind of data that only some donors have gets a row below the genes.
    const tracks = ASSAYS.map((name, assay) => ({ name, flags: donors.map(({ assays }) => assays[assay]) }))
      .filter(({ flags }) => genes.length && flags.includes(true) && flags.includes(false));
    return {
      heading: `${cohort.name}, ${wholeNumber(donors.length)} donors`,
      rows: [...names, ...tracks.map(({ name }) => name)],
      rowHeight: 21,
      marginLeft: Math.max(104, d3.max([...names, ...tracks.map(({ name }) => name)], widthOf) + 2),
      x: { domain: [0, donors.length], axis: null },
      marks: [
        bars(runs(UNALTERED, (state) => state >= 0), 0),
        bars(runs(UNPROFILED, (state) => state < 0), 0),
        ...d3.sort(layers, insetOf).map((layer) => bars(layer.data, insetOf(layer))),
        bars(tracks.flatMap(({ name, flags }) => runsOf(name, PROFILED, flags)), MUTATION_INSET),
      ],
    };
  }
}

for (const figure of document.querySelectorAll("figure.oncoprint")) new Oncoprint(figure, await unzipped(specOf(figure).donors));
