import random
from collections import Counter

import pyarrow as pa
import pysam
import pytest

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genomes.reference import REACH, chromosome_sequences
from tests.dbt.genomes.genome_files import rows, write_release
from tests.support import build_tables
from tests.warehouse.readers.genomes.reading import maf

SEQUENCE = "".join(random.Random(0).choices("ACGT", k=900))
FOUND = "from core.sample_contexts where mutations > 0"


def contexts(folder, calls, **roles):
    manifest = write_release(folder, {"calls.maf": maf(*calls)}, **roles)
    return build_tables(manifest, "core.sample_contexts", "meta.skipped")


def calls_on(sample, positions, shift=0):
    for at in positions:
        ref = SEQUENCE[at - 1 + shift]
        yield f"{sample} 1 {at} {ref} {random.Random(at).choice('ACGT'.replace(ref, ''))}"


def test_contexts_worked_out_by_hand(tmp_path):
    usable = ["S1 1 2 C T", "S1 1 3 G A", "S1 1 6 A C"]
    others = ["S1 1 1 A G", "S1 1 7 C A", "S1 1 4 C A", "S1 1 5 T -", "S2 X 2 C T", "S2 2 2 C T"]
    reference = ">chr1 first\nACG\nttaCN\n>chrUn\nAAA\n>chrX\nACG\n"
    tables = contexts(tmp_path, usable + others, reference=reference)
    assert rows(tables, FOUND) == [("S1", "A[C>T]G", 2), ("S1", "G[T>G]A", 1)]
    assert rows(tables, "select count(*) from core.sample_contexts") == [(2 * 96,)]
    reasons = str(rows(tables, "select reason from meta.skipped where step like 'contexts%'"))
    assert "3 substitutions disagree" in reasons
    assert "lacks chromosome 2" in reasons


def test_contexts_match_a_plain_version(tmp_path):
    calls = list(calls_on("S2", range(2, 899)))
    expected = Counter()
    for call in calls:
        _, _, at, _, alt = call.split()
        bases = SEQUENCE[int(at) - 2 : int(at) + 1]
        if bases[1] in "AG":
            flipped = (alt + bases)[::-1].translate(str.maketrans("ACGT", "TGCA"))
            bases, alt = flipped[:3], flipped[3]
        expected[f"{bases[0]}[{bases[1]}>{alt}]{bases[2]}"] += 1
    tables = contexts(tmp_path, calls, reference=f">1\n{SEQUENCE}\n")
    assert {context: n for _, context, n in rows(tables, FOUND)} == expected


@pytest.mark.parametrize(
    ("calls", "message"),
    [
        ([*calls_on("S1", range(2, 40), shift=7)], "substitutions of the cohort disagrees"),
        (
            [*calls_on("S1", range(2, 800)), *calls_on("S2", range(2, 20), shift=7)],
            "substitutions of sample S2 disagrees",
        ),
        (["S1 1 901 C T"], "has 900 bases, but a call lies at 901"),
        (["S1 2 9 C T"], "none of the chromosomes"),
    ],
)
def test_a_reference_of_another_build_is_refused(tmp_path, calls, message):
    with pytest.raises(InputError, match=message):
        contexts(tmp_path, calls, reference=f">1\n{SEQUENCE}\n")


def test_without_a_reference_the_table_is_empty(tmp_path):
    tables = contexts(tmp_path, ["S1 1 2 C T"])
    assert rows(tables, "from core.sample_contexts") == []
    assert ("contexts", "the manifest names no `reference`") in rows(tables, "from meta.skipped")


def test_an_index_is_used_if_it_is_there_and_never_made(tmp_path):
    whole, file = (SEQUENCE * 20).encode(), InputFile("genomes.reference", tmp_path / "genome.fa")
    file.path.write_text(">chr1\n" + f"{SEQUENCE.lower()}\n" * 20)
    places = pa.table({"chrom": ["1", "1", "2"], "position": [1, len(whole), 9_000]})
    assert dict(chromosome_sequences(file, places)) == {"1": whole}
    assert list(tmp_path.iterdir()) == [file.path]
    pysam.faidx(str(file.path))
    near = dict(chromosome_sequences(file, places))["1"]
    assert (near[:REACH], near[-REACH:], near[9_000]) == (whole[:REACH], whole[-REACH:], 0)
