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
