import shutil
import subprocess
import sys

from tests.wheel import copy_source

SHOW = """
from oncomart.warehouse.digests import code_digest
for name in ("flows.fits.drivers.driver_genes", "warehouse.readers.genomes.mutations"):
    print(code_digest(f"oncomart.{name}"))
"""


def test_a_step_is_keyed_by_the_code_and_data_that_it_uses_and_no_other(tmp_path):
    source = tmp_path / "oncomart"
    copy_source(source)
    shutil.rmtree(source / "dbt_project")

    def after_editing(*names):
        for name in names:
            with (source / name).open("a") as file:
                file.write("\n")
        return subprocess.check_output([sys.executable, "-c", SHOW], cwd=tmp_path).split()

    fit, reader = after_editing()
    others = "warehouse/report/templates/page.css", "ml/confidence/score.py"
    assert after_editing(*others) == [fit, reader]
    new_fit, same_reader = after_editing("ml/drivers/background.py")
    assert (new_fit != fit, same_reader) == (True, reader)
    assert after_editing("warehouse/readers/genomes/dialects.yml")[1] != reader
