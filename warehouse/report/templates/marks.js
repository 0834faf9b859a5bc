// Text in figures: its width, its wrapping, and the marks that keep labels apart.

const FONT_SIZE = 11, LINE_HEIGHT = 13, MOST_LINES = 3;
const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: `${FONT_SIZE}px system-ui` });
const widthOf = (text) => ruler.measureText(text).width;

function shortened(text, room) {
  if (widthOf(text) <= room) return text;
  let kept = text;
  while (kept && widthOf(`${kept}…`) > room) kept = kept.slice(0, -1);
  return `${kept}…`;
}

// Lines that end at spaces only, so that no symbol is split.
function wrapped(text, room) {
  const lines = [];
  for (const word of text.split(" ")) {
    const isFull = !lines.length || (lines.length < MOST_LINES && widthOf(`${lines.at(-1)} ${word}`) > room);
    lines.push(isFull ? word : `${lines.pop()} ${word}`);
  }
  return lines.map((line) => shortened(line, room));
}

// Each label takes a near place that is free of labels and covers few points. A line leads back.
// With `keepsSide`, a label stays on its point's side of zero.
function labels(data, { x, y, text, first, keepsSide }) {
  return (_, scales, __, { width, height, marginLeft, marginBottom }) => {
    const group = d3.create("svg:g").attr("aria-label", "labels").attr("text-anchor", "start").attr("pointer-events", "none");
    const points = data.map((row) => [scales.x(row[x]), scales.y(row[y])]);
    const taken = [];
    data.slice(0, first).forEach((row, index) => {
      const [fromX, fromY] = points[index], words = shortened(String(row[text]), 140), size = widthOf(words);
      const places = d3.cross(d3.range(-9, 10), [12, -12 - size, 40, -40 - size, 70], (step, shift) => ({ left: fromX + shift, top: fromY + LINE_HEIGHT * step, size }));
      const isOnItsSide = (top) => !keepsSide || (top - scales.y(0)) * Math.sign(fromY - scales.y(0)) > 8;
      const isFree = ({ left, top }) => isOnItsSide(top) && left > marginLeft && left + size < width && top > 20 && top < height - marginBottom - 6
        && taken.every((other) => Math.abs(top - other.top) >= LINE_HEIGHT || left > other.left + other.size + 3 || left + size + 3 < other.left);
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

// Names along the x axis. One that would touch the last is left out.
function ticks(data, { x, text }) {
  return (_, scales, __, { height, marginBottom }) => {
    const group = d3.create("svg:g").attr("aria-label", "x-axis tick label").attr("text-anchor", "middle");
    let taken = -Infinity;
    for (const row of data) {
      const centre = scales.x(row[x]), half = widthOf(row[text]) / 2;
      if (centre - half < taken + 4) continue;
      taken = centre + half;
      group.append("text").attr("x", centre).attr("y", height - marginBottom + 14).text(row[text]);
    }
    return group.node();
  };
}

const OWN_MARKS = { labels, ticks };
