"""Against a real Prefect server, on 127.0.0.1."""

import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from unittest import mock

import httpx
import psutil
import pytest

from oncomart.flows.runtime.schedule import ON_FAILURE, scheduled_refresh
from oncomart.flows.runtime.server import HISTORY_FILE, has_damaged_history
from oncomart.flows.runtime.tasks import discreet
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.store.home import Home
from oncomart.warehouse.store.last_run import last_run
from tests.damage import harm
from tests.flows.prefect_api import ask
from tests.serverless import without_a_server
from tests.support import oncomart

PATIENCE_SECONDS = 600


def wait_for(schedule, home, state):
    for _ in range(10 * PATIENCE_SECONDS):
        assert schedule.poll() is None
        if (run := last_run(Home(home))) and run.state == state:
            return run
        time.sleep(0.1)
    pytest.fail(f"no run reached the state {state}")


def rename(manifest):
    manifest.write_text(manifest.read_text().replace("simulated-demo", "simulated-next"))


def test_a_schedule_publishes_after_its_run_and_itself_were_killed(
    with_server, inputs, home, tmp_path
):
    rename(inputs / "release.yml")
    told = tmp_path / "told"
    options = ["--cron", "* * * * * */20", "--settle", "0", "--on-failure", f"cat >> {told}"]
    command = [sys.executable, "-m", "oncomart.flows", "schedule", inputs, *options, "--home", home]
    with subprocess.Popen(command, env=with_server) as schedule:
        try:
            wait_for(schedule, home, "Running")
        finally:
            for process in [*psutil.Process(schedule.pid).children(recursive=True), schedule]:
                process.kill()
    assert "Crashed" in oncomart("releases", "--home", home).stdout

    with subprocess.Popen(command, env=with_server) as schedule:
        try:
            wait_for(schedule, home, "Published")
        finally:
            schedule.terminate()
    assert Home(home).published().name == "simulated-next"
    assert told.read_text().endswith("was killed\n")
    assert ask(
        with_server, "flow_runs/filter", flow_runs={"state": {"type": {"any_": ["CRASHED"]}}}
    )
    names = {task["name"] for task in ask(with_server, "task_runs/filter")}
    assert {"read gene_names", "dbt build: scores", "fit centralities", "publish"} <= names


@pytest.fixture
def tick(inputs, home, tmp_path, monkeypatch):
    """One scheduled run, in this process."""
    monkeypatch.setenv(ON_FAILURE, f"cat >> {tmp_path / 'told'}")

    def run():
        with without_a_server():
            return scheduled_refresh.fn(str(inputs), str(home), 0, 2, None, None, False)

    return run


def test_inputs_that_fail_are_told_once_and_not_built_until_they_change(
    tick, inputs, home, tmp_path
):
    (inputs / "later.yml").write_text("name: later\nscrens: {}\n")
    assert tick().name == "Failed"
    with mock.patch("oncomart.flows.runtime.schedule.make_release") as make_release:
        assert tick().name == "Failed"
    make_release.assert_not_called()
    assert (tmp_path / "told").read_text().count("Did you mean `screens`") == 1
    assert "Did you mean `screens`" in oncomart("releases", "--home", home).stdout
    (inputs / "later.yml").unlink()
    assert tick().name == "Unchanged"


def test_a_failure_of_the_machine_is_tried_again_and_a_busy_home_is_waited_for(tick, home):
    full = OSError("No space left on device")
    with mock.patch("oncomart.flows.runtime.schedule.make_release", side_effect=full):
        assert tick().name == "Failed"
    with Home(home).locked():
        assert tick().name == "Waiting"
    assert tick().name == "Unchanged"


def test_the_local_server_comes_back_after_a_kill(with_server):
    (server,) = [
        child
        for child in psutil.Process().children()
        if "oncomart.flows.runtime.server" in child.cmdline()
    ]
    server.kill()
    assert httpx.get(f"{with_server['PREFECT_API_URL']}/health", timeout=PATIENCE_SECONDS).json()


def test_a_damaged_run_history_is_told_from_a_whole_one(tmp_path):
    with closing(sqlite3.connect(tmp_path / HISTORY_FILE)) as history:
        history.execute("create table runs as select zeroblob(100000)")
    assert not has_damaged_history(tmp_path)
    harm(tmp_path / HISTORY_FILE, "cut")
    assert has_damaged_history(tmp_path)


def test_the_local_server_refuses_a_caller_without_its_password(with_server):
    assert httpx.post(f"{with_server['PREFECT_API_URL']}/flow_runs/filter").status_code == 401


def test_a_bad_cron_is_wrong_usage(with_server, inputs, home):
    done = oncomart(
        "schedule", inputs, "--cron", "nightly", "--home", home, env=with_server, status=2
    )
    assert "0 2 * * *" in done.stderr


@pytest.mark.parametrize(("host", "is_quoted"), [("127.0.0.1", True), ("prefect.example", False)])
def test_only_a_server_on_this_machine_is_told_what_an_error_says(monkeypatch, host, is_quoted):
    monkeypatch.setenv("PREFECT_API_URL", f"http://{host}/api")
    told = discreet("read", InputError("samples.tsv", "patient P-17 stands twice"))
    assert ("P-17" in str(told)) == is_quoted
