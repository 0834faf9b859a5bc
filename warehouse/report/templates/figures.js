// Draws each figure at the width that it has, from the options that parts.py describes.

const FONT_SIZE = 11, LEAST_CELL = 24;
// Seven shapes against eight colours: 56 categories differ.
const SHAPES = ["circle", "square", "triangle", "diamond", "cross", "star", "wye"];
const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: `${FONT_SIZE}px system-ui` });
const widthOf = (text) => ruler.measureText(text).width;

function shortened(text, room) {
  return widthOf(text) <= room ? text : `${text.slice(0, Math.floor((text.length * room) / widthOf(text)) - 1)}…`;
}

// Each label takes a near place that is free of labels and covers few points. A line leads back.
function labels(data, { x, y, text, first }) {
  return (_, scales, __, { width, height, marginLeft, marginBottom }) => {
    const group = d3.create("svg:g").attr("aria-label", "labels").attr("text-anchor", "start").attr("pointer-events", "none");
    const points = data.map((row) => [scales.x(row[x]), scales.y(row[y])]);
    const taken = [];
    data.slice(0, first).forEach((row, index) => {
      const [fromX, fromY] = points[index], words = shortened(String(row[text]), 140), size = widthOf(words);
      const places = d3.cross(d3.range(-9, 10), [12, -12 - size, 40, -40 - size], (step, shift) => ({ left: fromX + shift, top: fromY + 13 * step, size }));
      const isFree = ({ left, top }) => left > marginLeft && left + size < width && top > 20 && top < height - marginBottom - 6
        && taken.every((other) => Math.abs(top - other.top) >= 12 || left > other.left + other.size + 3 || left + size + 3 < other.left);
      const edge = ({ left }) => (left > fromX ? left - 2 : left + size + 2);
      const covers = ({ left, top }) => points.some(([x, y]) => Math.abs(y - top) < 10 && x > left - 5 && x < left + size + 5);
      const place = d3.least(places.filter(isFree), (place) => Math.hypot(edge(place) - fromX, place.top - fromY) + 60 * covers(place));
      if (!place) return;
      taken.push(place);
      group.insert("path", "text").attr("d", `M${fromX},${fromY}L${edge(place)},${place.top}`).attr("stroke", "#9aa0a6");
      group.append("text").attr("x", place.left).attr("y", place.top + 4).text(words)
        .attr("stroke", "white").attr("stroke-width", 3).attr("paint-order", "stroke");
    });
    return group.node();
  };
}

// Room for the names of categories. Long ones take two lines, and a crowded heat map scrolls.
function categories({ rows, columns, rowHeight = 22, marginLeft }, width) {
  const room = Math.min(d3.max(rows, widthOf) + 4, marginLeft ?? Math.min(0.52 * width, 380));
  const wraps = d3.max(rows, widthOf) > room && !marginLeft;
  const layout = { marginLeft: (marginLeft ?? room) + 10, marginTop: 4, y: { type: "band", domain: rows, label: null } };
  const tickFormat = (name) => shortened(name, wraps ? 1.8 * room : room);
  const axes = [Plot.axisY({ tickSize: 0, tickPadding: 6, tickFormat, ...(wraps && { lineWidth: room / FONT_SIZE / 1.1 }) })];
  if (columns) {
    layout.width = Math.max(width, layout.marginLeft + LEAST_CELL * columns.length + 12);
    const longest = Math.min(d3.max(columns, widthOf), 140), isSlanted = longest > (layout.width - layout.marginLeft) / columns.length - 8;
    Object.assign(layout, { marginBottom: isSlanted ? 20 + 0.72 * longest : 24, x: { type: "band", domain: columns, label: null, padding: 0 } });
    axes.push(Plot.axisX({ tickSize: 0, tickRotate: isSlanted ? -45 : 0, tickFormat: (name) => shortened(name, 140) }));
  }
  return { layout, axes, inner: rows.length * (wraps ? Math.max(rowHeight, 28) : rowHeight) };
}

function drawPanel({ marks, heading, rows, columns, rowHeight, ...options }, legend, width) {
  const plot = {
    width, height: 280, marginTop: 26, marginRight: 16, marginLeft: 46, marginBottom: options.x?.axis === null && rows ? 6 : 38,
    ...(options.axis === null && { marginTop: 8, marginLeft: 8, marginBottom: 8 }),
    style: { fontSize: `${FONT_SIZE}px`, maxWidth: "none", overflow: "visible" },
    ...options,
    x: { labelArrow: false, labelAnchor: "center", tickSpacing: width < 420 ? 55 : 80, ...options.x },
    y: { labelArrow: false, ...options.y },
    marks: marks.map(({ kind, data, options }) => (kind === "labels" ? labels : Plot[kind])(data, options)),
  };
  if (legend.length) {
    const domain = legend.map(([name]) => name);
    plot.color = { type: "ordinal", domain, range: legend.map(([, colour]) => colour) };
    plot.symbol = { type: "ordinal", domain, range: SHAPES };
  }
  if (rows) {
    const { layout, axes, inner } = categories({ rows, columns, rowHeight, ...options }, width);
    Object.assign(plot, layout).marks.unshift(...axes);
    plot.height = inner + plot.marginTop + plot.marginBottom;
  }
  if (options.axis === null) plot.marks.unshift(Plot.frame({ stroke: "#dadce0" }));
  return Plot.plot(plot);
}

function drawLegend({ legend, panels }) {
  const hasShapes = panels.some(({ marks }) => marks.some(({ options }) => options.symbol));
  return element("div", { className: "legend" }, ...legend.map(([name, colour], index) => {
    const shape = hasShapes ? SHAPES[index % SHAPES.length] : "square";
    const swatch = d3.create("svg").attr("width", 14).attr("height", 14).attr("viewBox", "-7 -7 14 14");
    swatch.append("path").attr("fill", colour).attr("d", d3.symbol(d3[`symbol${shape[0].toUpperCase()}${shape.slice(1)}`], 70)());
    return element("span", {}, swatch.node(), element("span", { className: "words" }, name));
  }));
}

function draw(figure) {
  const drawing = figure.querySelector(".drawing"), width = drawing.clientWidth;
  if (!width || figure.drawnAt === width) return;
  const spec = (figure.spec ??= dataOf(figure)), gap = 16;
  // As many panels side by side as fit, in rows of equal length.
  const least = Math.max(240, 130 + LEAST_CELL * d3.max(spec.panels, ({ columns }) => columns?.length ?? 0), spec.panels[0].rows ? 330 : 0);
  const fitting = Math.max(1, Math.floor((width + gap) / (least + gap)));
  const across = Math.ceil(spec.panels.length / Math.ceil(spec.panels.length / fitting));
  const panels = spec.panels.map((panel) => element("div", { className: "scroll", style: `align-content: ${panel.rows ? "start" : "end"}` },
    ...(panel.heading?.split("\n") ?? []).map((line) => element("h4", { className: "words" }, line)),
    drawPanel(panel, spec.legend, Math.floor((width + gap) / across - gap))));
  drawing.replaceChildren(drawLegend(spec), element("div", { className: "panels", style: `--across: ${across}` }, ...panels));
  figure.drawnAt = width;
}

// The panels, their headings and the legend, each where the page has it.
function asSvg(drawing) {
  const origin = drawing.getBoundingClientRect();
  const whole = d3.create("svg").attr("font-family", "system-ui, sans-serif").attr("font-size", 12).style("background", "white");
  let width = origin.width;
  for (const part of drawing.querySelectorAll("svg, .words")) {
    const box = part.getBoundingClientRect(), x = box.left - origin.left + part.parentNode.scrollLeft, y = box.top - origin.top;
    if (part instanceof SVGElement) whole.append(() => part.cloneNode(true)).attr("x", x).attr("y", y);
    else whole.append("text").attr("x", x).attr("y", y + 13).text(part.textContent);
    width = Math.max(width, x + box.width);
  }
  return new XMLSerializer().serializeToString(whole.attr("width", width).attr("height", origin.height).node());
}

const figures = [...document.querySelectorAll("figure")];
for (const figure of figures) {
  figure.querySelector("button").addEventListener("click", () => {
    draw(figure);
    save(`${figure.spec.title.toLowerCase().replace(/\W+/g, "-")}.svg`, "image/svg+xml", asSvg(figure.querySelector(".drawing")));
  });
}

// One at a time, so that the tables answer meanwhile.
async function drawAll() {
  for (const figure of figures) {
    await new Promise((resolve) => setTimeout(resolve));
    draw(figure);
  }
  document.body.dataset.drawn = "";
}

addEventListener("resize", drawAll);
// Drawn anew at the paper's width, since a shrunken figure has text too small to read.
addEventListener("beforeprint", () => {
  document.body.style.width = "700px";
  figures.forEach(draw);
  document.body.style.width = "";
});
addEventListener("afterprint", drawAll);
drawAll();
