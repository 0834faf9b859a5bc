"""What a reader can get out of a page."""

import base64
import csv
import gzip
import io
import re


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return started.value.path().read_text(encoding="utf-8-sig")


def csv_rows(page, table):
    text = download(page, page.locator(f"#{table}-table").get_by_text("Download CSV"))
    return list(csv.DictReader(io.StringIO(text)))


def figure(page, title):
    return page.locator("figure").filter(has=page.get_by_role("heading", name=title, exact=True))


def unpacked(html):
    """The page with its zipped data as text."""
    return re.sub(
        r'(?<="gzip":")[^"]+', lambda run: gzip.decompress(base64.b64decode(run[0])).decode(), html
    )


def column(db, query):
    return [value for (value,) in db.sql(query).fetchall()]
