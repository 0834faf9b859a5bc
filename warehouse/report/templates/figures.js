// Draws each figure at the width that it has, from the options that parts.py describes.

const LEAST_CELL = 25, PANEL_GAP = 16;
// Seven shapes against eight colours: 56 categories differ.
const SHAPES = ["circle", "square", "triangle", "diamond", "cross", "star", "wye"];

const roomFor = ({ rows, marginLeft }, width) => marginLeft ?? Math.min(d3.max(rows, widthOf) + 4, 0.55 * width, 380);

// Room for the names of categories. Long ones take several lines.
function categories({ rows, columns, rowHeight = 22, marginLeft }, width) {
  const room = roomFor({ rows, marginLeft }, width), lines = new Map(rows.map((name) => [name, wrapped(name, room)]));
  const layout = { marginLeft: room + 10, marginTop: 4, y: { type: "band", domain: rows, label: null } };
  const axes = [Plot.axisY({ tickSize: 0, tickPadding: 6, tickFormat: (name) => lines.get(name).join("\n") })];
  if (columns) {
    const step = Math.min((width - layout.marginLeft - 16) / columns.length, 110), longest = Math.min(d3.max(columns, widthOf), 140);
    const isSlanted = longest > step - 6;
    Object.assign(layout, {
      width: layout.marginLeft + step * columns.length + 16,
      marginBottom: isSlanted ? 22 + 0.72 * longest : 24,
      x: { type: "band", domain: columns, label: null, padding: 0 },
    });
    // A slanted name reaches to the left of its column.
    const slanted = (name, index) => shortened(name, Math.min(140, 1.35 * (room + step * index + step / 2)));
    axes.push(Plot.axisX({ tickSize: 0, tickRotate: isSlanted ? -45 : 0, tickFormat: slanted }));
  }
  return { layout, axes, inner: rows.length * Math.max(rowHeight, LINE_HEIGHT * d3.max(lines.values(), (own) => own.length) + 3) };
}

// A heat map with too many columns for the width becomes several, each with the names of its filled rows.
function pieces(panel, width) {
  if (!panel.columns) return [panel];
  const { columns, marks } = panel, fitting = Math.max(1, Math.floor((width - roomFor(panel, width) - 26) / LEAST_CELL));
  const size = Math.ceil(columns.length / Math.ceil(columns.length / fitting));
  return d3.range(0, columns.length, size).map((start) => {
    const own = columns.slice(start, start + size);
    const ownMarks = marks.map((mark) => ({ ...mark, data: mark.data.filter(({ column }) => own.includes(column)) }));
    const rows = panel.rows.filter((name) => ownMarks[0].data.some(({ row }) => row === name));
    return { ...panel, rows: rows.length ? rows : panel.rows, columns: own, marks: ownMarks, heading: start ? undefined : panel.heading };
  });
}

function drawPanel({ marks, heading, rows, columns, rowHeight, leastWidth, ...options }, legend, width) {
  const plot = {
    width, height: 280, marginTop: 26, marginRight: 16, marginLeft: 46, marginBottom: options.x?.axis === null && rows ? 6 : 38,
    ...(options.axis === null && { marginTop: 8, marginLeft: 8, marginBottom: 8 }),
    style: { fontSize: `${FONT_SIZE}px`, maxWidth: "none", overflow: "visible" },
    ...options,
    x: { labelArrow: false, labelAnchor: "center", tickSpacing: width < 420 ? 55 : 80, ...options.x },
    y: { labelArrow: false, ...options.y },
    marks: marks.map(({ kind, data, options }) => (OWN_MARKS[kind] ?? Plot[kind])(data, options)),
  };
  // Both halves of a mirrored axis count shares away from zero.
  if (options.y?.isMirrored) plot.y.tickFormat = (share) => d3.format("~%")(Math.abs(share));
  if (legend.length) {
    const domain = legend.map(([name]) => name);
    plot.color = { type: "ordinal", domain, range: legend.map(([, colour]) => colour) };
    plot.symbol = { type: "ordinal", domain, range: SHAPES };
  }
  if (rows) {
    const { layout, axes, inner } = categories({ rows, columns, rowHeight, ...options }, width);
    Object.assign(plot, layout).marks.unshift(...axes);
    plot.height = inner + plot.marginTop + plot.marginBottom;
    // Centred below narrow bars, a long title would run off the right edge.
    if (widthOf(plot.x.label ?? "") > width - plot.marginLeft) plot.x.labelAnchor = "right";
  }
  if (options.axis === null) plot.marks.unshift(Plot.frame({ stroke: "#dadce0" }));
  return Plot.plot(plot);
}

function drawLegend({ legend, panels }) {
  const hasShapes = panels.some(({ marks }) => marks.some(({ options }) => options.symbol));
  return element("div", { className: "legend" }, ...legend.map(([name, colour], index) => {
    const shape = hasShapes ? SHAPES[index % SHAPES.length] : "square";
    const swatch = d3.create("svg").attr("width", 14).attr("height", 14).attr("viewBox", "-7 -7 14 14");
    swatch.append("path").attr("fill", colour).attr("stroke", colour === "#ffffff" ? "#80868b" : null).attr("d", d3.symbol(d3[`symbol${shape[0].toUpperCase()}${shape.slice(1)}`], 70)());
    return element("span", {}, swatch.node(), element("span", { className: "words" }, name));
  }));
}

const specOf = (figure) => (figure.spec ??= dataOf(figure));
const leastWidthOf = ({ leastWidth, rows, columns }) =>
  leastWidth ?? (rows ? Math.max(330, Math.min(d3.max(rows, widthOf), 380) + 30 + LEAST_CELL * (columns?.length ?? 0)) : 240);

function draw(figure, width = figure.querySelector(".drawing").clientWidth) {
  if (!width || figure.drawnAt === width) return;
  const spec = specOf(figure), chosen = spec.chosen ?? spec.panels;
  // As many panels side by side as fit, in rows of equal length.
  const fitting = Math.max(1, Math.floor((width + PANEL_GAP) / (d3.max(chosen, leastWidthOf) + PANEL_GAP)));
  const across = Math.ceil(chosen.length / Math.ceil(chosen.length / fitting));
  const panelWidth = Math.floor((width + PANEL_GAP) / across - PANEL_GAP);
  const panels = chosen.flatMap((panel) => pieces(panel, panelWidth)).map((panel) =>
    element("div", { style: `align-content: ${panel.rows ? "start" : "end"}` },
      ...(panel.heading?.split("\n") ?? []).map((line) => element("h4", { className: "words" }, ...unbroken(line))),
      drawPanel(panel, spec.legend, panelWidth)));
  figure.querySelector(".drawing").replaceChildren(drawLegend(spec), element("div", { className: "panels", style: `--across: ${across}` }, ...panels));
  figure.drawnAt = width;
}

function redraw(figure, changes) {
  Object.assign(specOf(figure), changes);
  figure.drawnAt = undefined;
  draw(figure);
}

// A figure of many panels opens with its first few.
function addChooser(figure) {
  const spec = specOf(figure), { panels, n_shown } = spec;
  if (!n_shown || panels.length <= n_shown) return;
  const choices = [
    [`The first ${n_shown} of ${panels.length}`, panels.slice(0, n_shown)],
    [`All ${panels.length}`, panels],
    ...panels.map((panel) => [panel.heading.split("\n")[0], [panel]]),
  ];
  const oninput = ({ target }) => redraw(figure, { chosen: choices[target.selectedIndex][1] });
  const select = element("select", { ariaLabel: `${spec.title}: panels`, oninput }, ...choices.map(([name]) => new Option(name)));
  figure.querySelector(".drawing").before(element("div", { className: "views" }, select));
  spec.chosen = choices[0][1];
}

// The panels, their headings and the legend, each where the page has it.
function asSvg(drawing) {
  const origin = drawing.getBoundingClientRect();
  const whole = d3.create("svg").attr("font-family", "system-ui, sans-serif").attr("font-size", 12).style("background", "white");
  let width = origin.width;
  for (const part of drawing.querySelectorAll("svg, .words")) {
    const box = part.getBoundingClientRect(), x = box.left - origin.left, y = box.top - origin.top;
    if (part instanceof SVGElement) whole.append(() => part.cloneNode(true)).attr("x", x).attr("y", y);
    else whole.append("text").attr("x", x).attr("y", y + 13).text(part.textContent);
    width = Math.max(width, x + box.width);
  }
  return new XMLSerializer().serializeToString(whole.attr("width", width).attr("height", origin.height).node());
}

const figures = [...document.querySelectorAll("figure")];
for (const figure of figures) {
  addChooser(figure);
  figure.querySelector("button").addEventListener("click", () => {
    draw(figure);
    save(`${figure.spec.title.toLowerCase().replace(/\W+/g, "-")}.svg`, "image/svg+xml", asSvg(figure.querySelector(".drawing")));
  });
}

let isPrinting = false;

// One at a time, so that the tables answer meanwhile.
async function drawAll() {
  for (const figure of figures) {
    await new Promise((resolve) => setTimeout(resolve));
    if (!isPrinting) draw(figure);
  }
  document.body.dataset.drawn = "";
}

addEventListener("resize", drawAll);
// Drawn anew at the paper's width whatever the window's, since a shrunken figure cannot be read.
addEventListener("beforeprint", () => {
  isPrinting = true;
  for (const figure of figures) draw(figure, figure.matches(".wide") ? PAPER_WIDTH : HALF_PAPER_WIDTH);
});
addEventListener("afterprint", () => {
  isPrinting = false;
  drawAll();
});
