"""Checks the report of each home in Chromium: python -m tests.checks.report_pages HOME...

Its findings must agree with SQL, and its text must be whole wide, at 390 px and in print.
"""

import re
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from oncomart.warehouse import connect
from oncomart.warehouse.report.pages import report_page, write_page
from oncomart.warehouse.report.queries import Published
from tests.warehouse.report.agreement import compared_findings
from tests.warehouse.report.layout import faults, print_faults
from tests.warehouse.report.reading import column, unpacked


def check(browser, home, path):
    found = []

    def note_error(error):
        found.append(error.stack)

    with connect(home) as db:
        write_page(path, text := report_page(Published(db)))
        text = unpacked(text)
        patients = column(db, "select distinct unnest([sample_id, donor_id]) from core.samples")
        words = set(re.findall(r"[\w.-]+", text))
        found += [f"names {name}" for name in patients if name in words]
        for width in (1280, 390):
            page = browser.new_page(viewport={"width": width, "height": 900})
            page.on("pageerror", note_error)
            page.goto(path.as_uri())
            page.wait_for_selector("body[data-drawn]", timeout=0)
            found += [f"at {width} px, {fault}" for fault in faults(page)]
        compared = compared_findings(page, db)
    found += [f"in print, {fault}" for fault in print_faults(page)]
    opening = page.locator("section").first.get_attribute("id")
    print(f"{home} opens on {opening}. These agree with SQL: {', '.join(sorted(compared))}.")
    print("\n".join(found) or "No fault.")
    return not found


def main(homes):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        verdicts = [check(browser, home, Path(folder) / "report.html") for home in homes]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main(sys.argv[1:])
