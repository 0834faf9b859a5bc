"""What a user's own code, and a move of the data, leave behind in later releases."""

import json
from pathlib import Path

from oncomart.flows.fits.subtypes.tumours import READING
from oncomart.flows.pipeline.summary import summary
from oncomart.warehouse.store.home import Home
from tests.releases import rows
from tests.support import refresh_here

FILES = {
    "samples.csv": "sample,subtype\nDonor1,A\nDonor2,A\n",
    "calls.maf": "Chromosome Start_Position Reference_Allele Tumor_Seq_Allele2 "
    "Tumor_Sample_Barcode\n2 50 C T Donor1\n2 70 C A Donor2\n".replace(" ", "\t"),
    "genes.gtf": "".join(
        f'2\tt\t{kind}\t11\t190\t.\t+\t.\tgene_id "G1"; gene_biotype "protein_coding";\n'
        for kind in ("gene", "exon", "CDS")
    ),
    "genome.fa": ">2\n" + "AC" * 100 + "\n",
    "ages.csv": "sample_id,age\nDonor1,9\nDonor2,>89\nTotal,\n",
    "mine/hook.sql": "{{ config(post_hook=\"update core.samples set subtype = 'hooked'\") }}\n"
    "select count(*) as n from {{ ref('samples') }}",
    "mine/tests/young.sql": "{{ config(severity='warn') }}\n"
    "from {{ source('custom', 'ages') }} where age = '9'",
}
MANIFEST = """
name: small
tables: {ages: ages.csv}
genomes:
  build: GRCh37
  samples: samples.csv
  mutations: [calls.maf]
  annotation: genes.gtf
  reference: genome.fa
"""


def test_a_deleted_model_and_a_moved_folder_leave_no_trace(tmp_path):
    data, home = tmp_path / "data", tmp_path / "home"
    for name, text in {**FILES, "release.yml": MANIFEST + "sql_models: mine"}.items():
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).write_text(text)
    refresh_here(data / "release.yml", home)
    assert rows(home, "select distinct subtype from core.samples") == [("hooked",)]
    for expected in ("young (1 rows)", "age in ages.csv"):
        assert expected in " ".join(summary(Home(home)).split())
    assert rows(home, "select n_rows from meta.dropped where role = 'tables'") == [(1,)]

    moved = data.rename(tmp_path / "moved")
    (moved / "release.yml").write_text(MANIFEST)
    refresh_here(moved / "release.yml", home)
    assert rows(home, "select distinct subtype from core.samples") == [("A",)]
    assert rows(home, "from meta.warnings where role = 'sql_models'") == []
    (reading,) = Home(home).database().parent.rglob(Path(READING).name)
    assert json.loads(reading.read_text())["reference"] == str(moved / "genome.fa")
