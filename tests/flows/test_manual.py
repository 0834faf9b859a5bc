"""Runs the manual's commands and Python as a user would, in a folder that holds the demo.

Simulated files and names stand in for the examples', and servers on 127.0.0.1 for their hosts.
"""

import grp
import os
import re
import shlex
import shutil
import subprocess
from contextlib import ExitStack, nullcontext
from unittest import mock

import pytest
from typer.testing import CliRunner

from oncomart.flows.commands.cli import build_app
from oncomart.warehouse.store.home import Home
from tests.manual import blocks
from tests.postgres import running_postgres
from tests.releases import copy_of, rows
from tests.serverless import without_a_server
from tests.support import ROOT
from tests.warehouse.fetch.mock_sources import mock_sources
from tests.warehouse.readers.genomes.reading import MAF_HEADER, vcf

# test_healing.py and test_custom.py run dbt's, and tests.checks.superset_chart runs Superset's.
ELSEWHERE = ("dbt ", ".venv/bin/dbt ", 'pip install "apache-superset', ". .venv/bin/activate")
SCRIPTS = blocks("sh")
PROGRAMS = [block for block in blocks("python") if block[0] != "architecture.md"]
SV_TYPE = '##INFO=<ID=SVTYPE,Number=1,Type=String,Description="Kind">'
TUMOUR_FILES = {
    **dict.fromkeys(("batch.maf", "pancreas.maf", "panel.maf"), f"{MAF_HEADER}\nT2 1 5000 A C\n"),
    "T1.cns": "chromosome start end gene log2 probes\n1 0 9000000 - 0.1 90\n",
    "T1.arriba.tsv": "#gene1 gene2 breakpoint1 breakpoint2 type confidence\n"
    "SIMG00001 SIMG00002 1:5000 2:5000 translocation high\n",
}


def ids(found):
    return [f"{page}-{at}" for at, (page, _) in enumerate(found)]


@pytest.fixture
def stand_ins(demo_inputs, demo_home, tmp_path, monkeypatch):
    """Makes the examples' files in the working folder, and gives the names that it has instead."""
    folder = copy_of(demo_inputs, tmp_path / "lab")
    others = shutil.ignore_patterns("release.yml", "genes", "genomes", "truth")
    shutil.copytree(demo_inputs, folder / "downloads", ignore=others)
    copy_of(demo_home, folder / "oncomart-data")
    monkeypatch.chdir(folder)
    monkeypatch.delenv("ONCOMART_HOME", raising=False)

    calls = dict.fromkeys(("tumour", "T1", "T1.snvs", "grch38"), "A C") | {"T1.indels": "AG A"}
    for name, change in calls.items():
        (folder / f"{name}.vcf.gz").write_text(vcf(f"1 5000 . {change} . PASS ."))
    for name, text in TUMOUR_FILES.items():
        (folder / name).write_text(text.replace(" ", "\t"))
    (folder / "T1.sv.vcf.gz").write_text(
        vcf("1 5000 . A <DEL> . PASS SVTYPE=DEL;END=90000").replace("\n", f"\n{SV_TYPE}\n", 1)
    )
    panel = rows(demo_home, "select distinct symbol from core.mutation_genes")
    (folder / "data_gene_panel_impact410.txt").write_text(
        "stable_id: PANEL\ngene_list: " + "\t".join(symbol for (symbol,) in panel) + "\n"
    )
    lines = rows(demo_home, "select model_id from core.models where is_screened limit 9")
    (folder / "resistant.txt").write_text("".join(f"{line}\n" for (line,) in lines))
    ((gene, lineage),) = rows(
        demo_home,
        """
        select symbol, lineage from core.model_features
        join core.genes using (gene_id) join core.models using (model_id)
        where kind = 'mutation' and gene_id in (select gene_id from scores.dependencies)
        group by all order by least(count_if(value > 0), count_if(value = 0)) desc, 1, 2 limit 1
        """,
    )
    return {
        **dict.fromkeys(("KRAS", "BRAF"), gene),
        **dict.fromkeys(("Skin", "Myeloid"), lineage),
        "Dabrafenib": "Simulinib-0001",
        "Melanoma": "Simulated Sarcoma",
        "ID": Home(demo_home).published().release_id,
        "bi": grp.getgrgid(os.getgid()).gr_name,
    }


def oncomart(arguments):
    with without_a_server():
        done = CliRunner().invoke(build_app(), arguments, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    assert done.output


@pytest.mark.parametrize(("page", "script"), SCRIPTS, ids=ids(SCRIPTS))
def test_commands_run(page, script, stand_ins, demo_inputs, tmp_path):
    with ExitStack() as stack:
        if "oncomart fetch" in script:
            sources = stack.enter_context(mock_sources(tmp_path / "mock", demo_inputs))
        if url := re.search(r"postgresql://\S+", script):
            stand_ins[url[0]] = stack.enter_context(running_postgres()) + "postgres"
        if "oncomart schedule" in script:
            # It would never end. test_schedule.py serves one.
            stack.enter_context(mock.patch.dict(os.environ, PREFECT_API_URL="http://127.0.0.1:9"))
            stack.enter_context(mock.patch("oncomart.flows.runtime.schedule.serve_schedule"))
            stack.enter_context(
                mock.patch(
                    "oncomart.flows.runtime.server.prefect_server", return_value=nullcontext(list)
                )
            )
        for line in script.splitlines():
            program, *arguments = [stand_ins.get(w, w) for w in shlex.split(line, comments=True)]
            if program == "make":
                assert shutil.which("make") is None or _recipe(arguments)
                if arguments == ["demo"]:
                    oncomart(arguments)
            elif program != "oncomart":
                assert line.startswith(ELSEWHERE)
            elif arguments[0] == "fetch":
                oncomart([*arguments, "--sources", str(sources)])
            else:
                # The mock's files are the demo's under other names, and need no second build.
                oncomart([*arguments, *(["--check"] if page == "fetch.md" else [])])


def _recipe(targets):
    return subprocess.check_output(["make", "--dry-run", *targets], cwd=ROOT)


@pytest.mark.parametrize(("page", "program"), PROGRAMS, ids=ids(PROGRAMS))
def test_python_runs(page, program, stand_ins):
    for example, own in stand_ins.items():
        program = program.replace(f'"{example}"', repr(own))
    *steps, last = program.splitlines()
    names = {}
    exec("\n".join(steps), names)
    assert len(eval(last.rpartition(" = ")[2], names))
