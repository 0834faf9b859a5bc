"""Finds what a reader cannot read: labels that overlap or are cut off, and names that are split."""

PAPER_WIDTH = 703  # A4 less the page's margins, in CSS pixels
LEAST_FONT = 9  # pixels, or 6.75 points

FAULTS = r"""(leastFont) => {
    const found = [], all = (selector, root = document) => [...root.querySelectorAll(selector)];
    const pageWidth = document.documentElement.clientWidth;
    if (document.documentElement.scrollWidth > pageWidth) found.push("the page scrolls sideways");

    const isLabel = (text) => text.textContent && !text.closest("[aria-label=tip]");
    for (const svg of all(".panels > div > svg")) {
        const frame = svg.getBoundingClientRect(), scale = frame.width / svg.getAttribute("width");
        if (11 * scale < leastFont) found.push(`shrunk: ${svg.closest("figure").innerText}`);
        if (frame.right > svg.parentNode.getBoundingClientRect().right + 1) {
            found.push(`too wide: ${svg.closest("figure").querySelector("h3").innerText}`);
        }
        const texts = all("text", svg).filter(isLabel).map((text) => ({
            words: text.textContent,
            box: text.getBoundingClientRect(),
            isSlanted: /rotate\(-45/.test(text.getAttribute("transform")),
        }));
        texts.forEach(({ words, box, isSlanted }, place) => {
            if (box.left < frame.left - 1 || box.right > frame.right + 1
                || box.top < frame.top - 2 || box.bottom > frame.bottom + 1) {
                found.push(`cut off: ${words}`);
            }
            for (const other of texts.slice(place + 1)) {
                const across = Math.min(box.right, other.box.right)
                    - Math.max(box.left, other.box.left);
                const down = Math.min(box.bottom, other.box.bottom)
                    - Math.max(box.top, other.box.top);
                // Slanted names have boxes that overlap, and ends that must stand a line apart.
                const overlaps = isSlanted && other.isSlanted
                    ? Math.abs(box.right - other.box.right) < 14 : across > 0.5 && down > 2;
                if (overlaps) found.push(`overlap: ${words} | ${other.words}`);
            }
        });
    }

    const symbolOrNumber = /\b[A-Z][A-Z0-9]+(?:-[A-Z0-9]+)?\b|^[\d.]+e-\d+$/g;
    const range = document.createRange();
    for (const holder of all(".findings li, tbody td, article dd, h4, figcaption, .notes")) {
        const texts = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
        for (let text; (text = texts.nextNode());) {
            for (const name of text.data.matchAll(symbolOrNumber)) {
                range.setStart(text, name.index);
                range.setEnd(text, name.index + name[0].length);
                const tops = new Set([...range.getClientRects()].map(({ top }) => top));
                if (tops.size > 1) found.push(`split: ${name[0]}`);
            }
        }
    }

    for (const table of all(matchMedia("print").matches ? "table" : ".prose table")) {
        if (table.getBoundingClientRect().right > pageWidth + 1) {
            found.push(`runs off the page: ${table.closest(".listing").id}`);
        }
    }
    return found;
}"""


def faults(page):
    return page.evaluate(FAULTS, LEAST_FONT)


def lay_out_for_print(page):
    """As a browser does: it tells the page first, and then lays it out at the paper's width."""
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": PAPER_WIDTH, "height": 1000})


def print_faults(page):
    lay_out_for_print(page)
    return faults(page)
