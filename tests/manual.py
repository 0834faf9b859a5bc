"""The pages of the manual, and the code in them."""

import re

from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language, *pages):
    """Each block's page and text, from these pages or else from all."""
    return [
        (page.name, text)
        for page in PAGES
        if not pages or page.name in pages
        for text in re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text())
    ]


def stated(page, passage):
    """The numbers that a page has where `passage` has `{}`. A percentage is given as a share."""
    text = " ".join((ROOT / "docs" / page).read_text().split())
    number = r"([-+]?\d+(?:,\d{3})*(?:\.\d+)?%?)"
    found = re.search(number.join(map(re.escape, passage.split("{}"))), text)
    assert found, f"{page} no longer says: {passage}"
    return [_number(word.replace(",", "")) for word in found.groups()]


def _number(word):
    if word.endswith("%"):
        return float(word[:-1]) / 100
    return float(word) if "." in word else int(word)
