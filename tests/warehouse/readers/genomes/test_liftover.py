import gzip
import random

import duckdb
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from liftover import ChainFile

from oncomart.warehouse.errors import InputError, OncomartError
from oncomart.warehouse.readers.genomes.build_evidence import refuse_other_build
from oncomart.warehouse.readers.genomes.liftover import UNMAPPED, lift
from tests.dbt.genomes.genome_files import build, dropped, rows, write_release
from tests.warehouse.readers.genomes.reading import maf, read, vcf

# GRCh38's 1:1-100 lie 1,000 further on in GRCh37, with 111-200 after a break. Its 2:1-100 are
# GRCh37's 3:100-1, on the other strand.
CHAIN = """\
chain 9 chr1 248956422 + 0 200 chr1 249250621 + 1000 1195 1
100\t10\t5
90

chain 9 chr2 242193529 + 0 100 chr3 198022430 - 198022330 198022430 2
100

chain 9 chr17 83257441 + 83000000 83000100 chr17 81195210 + 81000000 81000100 3
100

"""
PLACES = "chrom position ref alt"


@pytest.fixture(scope="module")
def chain(tmp_path_factory):
    path = tmp_path_factory.mktemp("chain") / "38to37.chain.gz"
    path.write_bytes(gzip.compress(CHAIN.encode()))
    return path


def lifted(folder, text, chain, **options):
    (folder / "calls").write_text(text)
    return read("mutations", folder / "calls", chain=chain, **options)


def test_calls_are_moved_as_worked_out_by_hand(tmp_path, chain):
    moved = {
        "1 1 A C": ("1", 1001, "A", "C"),
        "1 111 AG -": ("1", 1106, "AG", "-"),
        "2 10 A C": ("3", 91, "T", "G"),
        "2 10 AAC -": ("3", 89, "GTT", "-"),
        "2 10 - AAC": ("3", 90, "-", "GTT"),
        "MT 73 A G": ("MT", 73, "A", "G"),
    }
    lost = ["1 105 A C", "1 99 AAA -", "1 100 - T", "5 1 A C"]
    text = maf(*(f"S {call} GRCh38" for call in [*moved, *lost]), more="NCBI_Build")
    result = lifted(tmp_path, text, chain)
    assert result.calls(PLACES) == list(moved.values())
    assert (result.n_rows, result.dropped) == (10, {UNMAPPED: 4})


@given(st.integers(2, 90), st.integers(0, 4), st.text("ACGT", max_size=4))
def test_a_call_on_the_other_strand_makes_the_same_sequence(chain, position, n_ref, alt):
    def applied(sequence, position, ref, alt):
        start = position - (ref != "-")
        assert sequence.startswith(ref.strip("-"), start)
        return sequence[:start] + alt.strip("-") + sequence[start + len(ref.strip("-")) :]

    def flipped(sequence):
        return sequence[::-1].translate(str.maketrans("ACGT", "TGCA"))

    sequence = "".join(random.Random(0).choices("ACGT", k=100))
    call = position, sequence[position - 1 :][:n_ref] or "-", alt or "-"
    _, *moved = lift(ChainFile(chain, one_based=True), "2", *call)
    assert applied(flipped(sequence), *moved) == flipped(applied(sequence, *call))


@pytest.mark.parametrize(
    ("text", "options", "position"),
    [
        (vcf("1 5 . A C . . .", header="##contig=<ID=1,length=248956422>"), {}, 1005),
        (vcf("1 5 . A C . . .", header="##contig=<ID=1,length=249250621>"), {}, 5),
        (maf("S 1 5 A C"), {"file_build": "GRCh38"}, 1005),
        (maf("S 1 5 A C"), {"file_build": "GRCh37"}, 5),
        (maf("S 1 5 A C"), {"likely_build": "GRCh38"}, 1005),
        (maf("S 1 5 A C", "S 17 83000001 A C"), {}, 1005),
        (maf("S 1 5 A C", "S 3 92000000 A C", "S 5 48000000 A C"), {}, 1005),
        (maf("S 1 5 A C", "S 9 140000000 A C"), {"likely_build": "GRCh38"}, 5),
    ],
)
def test_only_files_of_the_other_build_are_moved(tmp_path, chain, text, options, position):
    assert lifted(tmp_path, text, chain, **options).calls("position")[0] == (position,)


def test_a_file_that_fits_both_builds_or_none_of_the_chain_is_refused(tmp_path, chain):
    with pytest.raises(InputError, match="fit both GRCh37 and GRCh38"):
        lifted(tmp_path, maf("S 1 5 A C"), chain)
    with pytest.raises(InputError, match=r"need `genomes\.chain`"):
        read("mutations", tmp_path / "calls", file_build="GRCh38")
    with pytest.raises(InputError, match="places only 0 of its 30 calls"):
        lifted(tmp_path, maf(*(f"S 5 {n + 1} A C" for n in range(30))), chain, file_build="GRCh38")


@pytest.mark.parametrize(
    ("content", "ours", "message"),
    [
        (CHAIN.encode(), "GRCh38", "does not lead from GRCh37 to GRCh38"),
        (b">chr1\nACGT\n", "GRCh37", "not a UCSC chain"),
        (gzip.compress(CHAIN.encode())[:-12], "GRCh37", "cut|damaged"),
        (CHAIN.replace("100\t10", "x\t10").encode(), "GRCh37", "damaged"),
        (CHAIN[:75].encode(), "GRCh37", "damaged"),
    ],
)
def test_a_wrong_or_damaged_chain_is_refused(tmp_path, content, ours, message):
    (tmp_path / "chain").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read("chain", tmp_path / "chain", ours)


@pytest.mark.parametrize(
    ("odd", "message"),
    [
        ([("3", 92_000_000, "dark", None), ("5", 48_000_000, "dark", None)], "2 lie where GRCh37"),
        ([("1", 9, "intronic", "MODERATE")] * 5, "5 of its 5 protein changes lie in no exon"),
    ],
)
def test_signs_of_another_build_count_only_beside_a_cohort_without_them(odd, message):
    def check(*calls):
        columns = ["sample_id", "chrom", "position", "sector", "impact"]
        with duckdb.connect() as connection:
            connection.from_df(pd.DataFrame(calls, columns=columns)).create("calls")
            refuse_other_build(connection, "GRCh37", "calls", "calls", "")

    cohort = [("known", "1", 9, "exonic", "MODERATE")] * 2_000
    check(*cohort, *[("known", *call) for call in odd] * 100, *(("new", *call) for call in odd))
    with pytest.raises(OncomartError, match=f"'new' are not of build GRCh37: {message}"):
        check(*cohort, *(("new", *call) for call in odd))


@pytest.mark.slow
def test_a_manifest_lifts_one_file_and_counts_what_is_lost(tmp_path):
    files = {"old.maf": maf("S1 1 5 A C"), "new.maf": maf("S2 1 5 A C", "S2 1 105 A C")}
    listed = [{"path": "old.maf", "build": "hg19"}, {"path": "new.maf", "build": "hg38"}]
    tables = build(write_release(tmp_path, files, {"mutations": listed}, chain=CHAIN))
    assert rows(tables, "select sample_id, position from core.mutations") == [
        ("S1", 5),
        ("S2", 1005),
    ]
    assert dropped(tables) == {UNMAPPED: 1}


def test_calls_that_lie_in_exons_only_before_they_are_moved_are_refused(tmp_path):
    calls = maf(*(f"S1 1 {at} A C GRCh38" for at in range(120, 126)), more="NCBI_Build")
    with pytest.raises(OncomartError, match=r"a\.maf: 6 of 6 calls lie in exons before"):
        build(write_release(tmp_path, {"a.maf": calls}, chain=CHAIN))
