"""Against a real Prefect server, on 127.0.0.1."""

import subprocess
import sys
import time

import httpx
import pytest

from oncomart.flows.tasks import discreet
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.store.home import Home
from tests.support import oncomart

PATIENCE_SECONDS = 600


def ask(environment, route, **body):
    password = tuple(environment["PREFECT_API_AUTH_STRING"].split(":"))
    answer = httpx.post(f"{environment['PREFECT_API_URL']}/{route}", json=body, auth=password)
    return answer.raise_for_status().json()


def wait_for_run(environment, schedule, state):
    for _ in range(PATIENCE_SECONDS):
        assert schedule.poll() is None
        if found := ask(
            environment, "flow_runs/filter", flow_runs={"state": {"name": {"any_": [state]}}}
        ):
            return found[0]
        time.sleep(1)
    pytest.fail(f"no run reached the state {state}")


def test_a_schedule_publishes_a_changed_manifest_and_fails_on_a_bad_one(with_server, inputs, home):
    manifest = inputs / "release.yml"
    manifest.write_text(
        manifest.read_text().replace("name: simulated-demo", "name: simulated-next")
    )
    options = ["--cron", "* * * * * */20", "--settle", "0", "--home", home]
    command = [sys.executable, "-m", "oncomart.flows", "schedule", inputs, *options]
    with subprocess.Popen(command, env=with_server) as schedule:
        try:
            run = wait_for_run(with_server, schedule, "Published")
            (inputs / "later.yml").write_text("name: later\nscrens: {}\n")
            failed = wait_for_run(with_server, schedule, "Failed")
        finally:
            schedule.terminate()
    assert Home(home).published().name == "simulated-next"
    assert "Did you mean `screens`" in failed["state"]["message"]
    tasks = ask(with_server, "task_runs/filter", flow_runs={"id": {"any_": [run["id"]]}})
    names = {task["name"] for task in tasks}
    assert {"read gene_names", "dbt build: tidy tables", "fit centralities", "publish"} <= names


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
