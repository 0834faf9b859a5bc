"""Times a home's report in Chromium: python -m tests.benchmarks.bench_report HOME"""

import shutil
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from oncomart.warehouse import connect
from oncomart.warehouse.report.pages import report_page, write_page
from oncomart.warehouse.report.queries import Published

CHANGES = (("confidence.min", "0.5"), ("confidence.min", ""), ("q", "a"), ("q", "a1"))
TYPE = """([name, value]) => {
    const input = document.querySelector(`#targets-table [name="${name}"]`);
    input.value = value;
    input.dispatchEvent(new Event("input"));
    return document.body.offsetHeight;
}"""


def main(home):
    started = time.process_time()
    with connect(home) as db:
        text = report_page(Published(db))
    print(f"write: {time.process_time() - started:.1f} CPU s, {len(text.encode()) / 1e6:.1f} MB")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_page(path := Path(folder) / "report.html", text)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def cpu():
            metrics = session.send("Performance.getMetrics")["metrics"]
            return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

        def timed(label, *actions):
            before, started = cpu(), time.perf_counter()
            for action in actions:
                action()
            wall = time.perf_counter() - started
            print(f"{label}: {1000 * (cpu() - before):.0f} ms of the page's thread, {wall:.2f} s")

        timed(
            "open, and draw every figure",
            lambda: page.goto(path.as_uri()),
            lambda: page.wait_for_selector("body[data-drawn]"),
        )
        for change in CHANGES:
            timed(f"filter {change}", lambda change=change: page.evaluate(TYPE, change))
        timed(
            "sort", lambda: page.locator("#targets-table th button").first.dispatch_event("click")
        )
        timed(
            "open a gene",
            lambda: page.locator("#targets-table tbody button").first.dispatch_event("click"),
            lambda: page.wait_for_selector("dialog[open]"),
        )


if __name__ == "__main__":
    main(sys.argv[1])
