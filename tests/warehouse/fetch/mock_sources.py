"""The built-in sources, with every address turned to a mock that serves simulated files."""

import gzip
import shutil
import zipfile
from contextlib import contextmanager
from itertools import permutations

import pytest
import yaml

from oncomart.warehouse.fetch.sources import load_catalogue
from oncomart.warehouse.simulate import simulate
from tests.warehouse.fetch.mock_server import running_site
from tests.warehouse.readers.tables.forms import workbook

STAND_INS = {
    "Compendium": "intogen-later/Compendium*",
    "gnomad": "gnomad*",
    "BIOGRID": "BIOGRID*",
    "Homo_sapiens": "*.gtf.gz",
    "cytoBand": "cytoBand.txt",
}
CHAIN = "chain 1 chr1 {} + 0 9000 chr1 {} + 0 9000 1\n9000\n"
CHR1 = {"hg19": 249_250_621, "hg38": 248_956_422}
UNSIMULATED = {
    **{
        f"{old}To{new.title()}.over.chain.gz": gzip.compress(
            CHAIN.format(CHR1[old], CHR1[new]).encode()
        )
        for old, new in permutations(CHR1)
    },
    "druggable_genome.csv": b"ensembl_gene_id,druggability_tier,strand\nENSG1,Tier 1,-1\n",
    "paralogs.tsv": b"Gene name\tHuman paralogue associated gene name\nKRAS\tNRAS\n",
    "GDSC2_fitted_dose_response_27Oct23.xlsx": workbook(
        [["SANGER_MODEL_ID", "DRUG_ID", "DRUG_NAME", "LN_IC50"], ["SIDM1", "1", "Simib", "0.5"]]
    ),
    "screened_compounds_rel_8.5.csv": b"DRUG_ID,DRUG_NAME,TARGET\n1,Simib,KRAS\n",
    "secondary-screen-dose-response-curve-parameters.csv": (
        b"broad_id,depmap_id,screen_id,auc,name,target\nBRD-1,ACH-1,HTS002,0.5,simib,KRAS\n"
    ),
    "secondary-screen-replicate-collapsed-treatment-info.csv": (
        b"column_name,broad_id,dose,name,target\nBRD-1::2.5,BRD-1,2.5,simib,KRAS\n"
    ),
}
FLAT_SIGNATURES = "Type\tSBS1\tSBS2\n" + "".join(
    f"{before}[{change}]{after}\t{1 / 96}\t{1 / 96}\n"
    for before in "ACGT"
    for change in ("C>A", "C>G", "C>T", "T>A", "T>C", "T>G")
    for after in "ACGT"
)
REGULATORY = b"1\tRegulatory_Build\tenhancer\t101\t200\t.\t.\t.\tID=enhancer:ENSR99900000001\n"


def content_for(name, folder):
    if name in UNSIMULATED:
        return UNSIMULATED[name]
    if name.startswith("COSMIC"):
        return FLAT_SIGNATURES.encode()
    pattern = next((glob for start, glob in STAND_INS.items() if name.startswith(start)), name)
    content = REGULATORY if "Regulatory" in name else next(folder.rglob(pattern)).read_bytes()
    if name == "HuRI.tsv":
        return content.partition(b"\n")[2]
    is_plain = name.endswith("gz") and not content.startswith(b"\x1f\x8b")
    return gzip.compress(content) if is_plain else content


@contextmanager
def mock_sources(folder, demo_inputs):
    """Yields a catalogue for `--sources`."""
    shutil.copytree(demo_inputs, folder / "new")
    simulate(folder / "old", sections=["screens"], era="22Q2")
    catalogue = load_catalogue().model_dump(mode="json")
    with running_site() as site, pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "127.0.0.1")
        catalogue["figshare"] = f"{site.address}/v2"
        for dataset in catalogue["datasets"].values():
            for name in dataset["files"]:
                site.publish(dataset["article"], name, content_for(name, folder))
            for name, download in dataset["downloads"].items():
                content = content_for(name, folder)
                if download["member"]:
                    with zipfile.ZipFile(folder / "member.zip", "w") as archive:
                        archive.writestr("v4/" + download["member"].replace("*", "4"), content)
                    content = (folder / "member.zip").read_bytes()
                if download["last_line"]:
                    content += f"{download['last_line']}\n".encode()
                download["url"] = site.serve(name, content)
        (folder / "sources.yml").write_text(yaml.safe_dump(catalogue))
        yield folder / "sources.yml"
