"""Has Superset draw a chart from a published release, and checks its numbers against DuckDB's.

    python -m tests.checks.superset_chart HOME WORK

Installs Superset into WORK (about 1 GB), serves it on 127.0.0.1, and saves WORK/chart.png.
Needs the dev extra and Chromium.
"""

import argparse
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
from playwright.sync_api import sync_playwright

from oncomart.warehouse.store.home import SEALED, Home

REQUIREMENTS = [
    "apache-superset==6.1.*",
    "duckdb",
    "duckdb-engine",
    "rich",
    "cachetools",
    "flask-caching==2.3.1",
]
SCHEMA, TABLE, COLUMN = "core", "models", "lineage"
WAIT_SECONDS = 600


def install(environment):
    uv = [sys.executable, "-m", "uv", "--quiet"]
    if not environment.exists():
        subprocess.run([*uv, "venv", "--python", sys.executable, environment], check=True)
    subprocess.run([*uv, "pip", "install", "--python", environment, *REQUIREMENTS], check=True)


@contextmanager
def serving(superset, state, password, log):
    """Yields the address of a new Superset whose only user is `admin`."""
    environment = {
        **os.environ,
        "SUPERSET_HOME": state,
        "SUPERSET_SECRET_KEY": secrets.token_hex(32),
        "SCARF_ANALYTICS": "false",
    }
    options = {"env": environment, "cwd": state, "stdout": log, "stderr": log}
    admin = "--username admin --firstname a --lastname b --email admin@example.org --password"
    for arguments in ("db upgrade", f"fab create-admin {admin} {password}", "init"):
        print("superset", *arguments.split()[:2], file=sys.stderr)
        subprocess.run([superset, *arguments.split()], check=True, **options)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    command = [superset, "run", "--host", "127.0.0.1", "--port", port, "--with-threads"]
    with subprocess.Popen(command, **options) as server:
        try:
            address = f"http://127.0.0.1:{port}"
            wait_until_healthy(server, address)
            yield address
        finally:
            server.terminate()


def wait_until_healthy(server, address):
    deadline = time.monotonic() + WAIT_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if httpx.get(f"{address}/health", trust_env=False).is_success:
                return
        time.sleep(1)
    sys.exit("Superset did not start: see superset.log")


def create_chart(page, database_file):
    token = page.request.get("/api/v1/security/csrf_token/").json()["result"]

    def create(kind, **fields):
        response = page.request.post(
            f"/api/v1/{kind}/", data=fields, headers={"X-CSRFToken": token}
        )
        if not response.ok:
            sys.exit(f"Superset refused the {kind}: {response.text()}")
        return response.json()["id"]

    engine = {"connect_args": {"read_only": True, "config": SEALED}}
    database = create(
        "database",
        database_name="oncomart",
        sqlalchemy_uri=f"duckdb:///{database_file}",
        extra=json.dumps({"engine_params": engine}),
    )
    dataset = create("dataset", database=database, schema=SCHEMA, table_name=TABLE)
    chart = {"viz_type": "echarts_timeseries_bar", "x_axis": COLUMN, "metrics": ["count"]}
    return create(
        "chart",
        slice_name=f"{SCHEMA}.{TABLE} by {COLUMN}",
        viz_type=chart["viz_type"],
        datasource_id=dataset,
        datasource_type="table",
        params=json.dumps({**chart, "datasource": f"{dataset}__table"}),
    )


def draw(address, password, database_file, picture):
    """The rows that the browser was given to draw."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_context(base_url=address, locale="en-US").new_page()
        page.set_default_timeout(WAIT_SECONDS * 1000)
        page.route(lambda url: urlsplit(url).hostname != "127.0.0.1", lambda route: route.abort())
        page.goto("/login/")
        page.fill("#username", "admin")
        page.fill("#password", password)
        page.keyboard.press("Enter")
        page.wait_for_url(lambda url: "/login" not in url)
        chart = create_chart(page, database_file)
        with page.expect_response("**/api/v1/chart/data*") as answer:
            page.goto(f"/explore/?slice_id={chart}")
        if not answer.value.ok:
            sys.exit(f"The chart's query failed: {answer.value.text()}")
        page.wait_for_selector(".chart-container canvas")
        # The bars grow for a second.
        page.wait_for_timeout(3000)
        page.screenshot(path=picture)
        return answer.value.json()["result"][0]["data"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("home", type=Home, help="a home whose release has the screens section")
    parser.add_argument("work", type=lambda text: Path(text).resolve())
    arguments = parser.parse_args()
    home, work = arguments.home, arguments.work
    with home.connect() as release:
        counts = release.sql(f"select {COLUMN}, count(*) from {SCHEMA}.{TABLE} group by all")
        expected = dict(counts.fetchall())

    install(work / "environment")
    password = secrets.token_hex(16)
    with (
        tempfile.TemporaryDirectory(dir=work) as state,
        (work / "superset.log").open("w") as log,
        serving(work / "environment/bin/superset", state, password, log) as address,
    ):
        rows = draw(address, password, home.link, work / "chart.png")
    drawn = {row[COLUMN]: row["count"] for row in rows}
    if not drawn or drawn != expected:
        sys.exit(f"Superset drew {drawn}, but the release holds {expected}")
    print(f"Superset drew {len(drawn)} bars that match the release: {work / 'chart.png'}")


if __name__ == "__main__":
    main()
