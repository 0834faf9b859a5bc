import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from oncomart.flows.pipeline.settings import read_settings
from oncomart.warehouse.errors import OncomartError
from tests.manifests import load_manifest

SCREENS = "name: x\ngene_names: a.csv\nscreens:\n  gene_effect: b.csv\n"
GENOMES = "name: x\ngenomes:\n  build: hg19\n  samples: a.csv\n  annotation: b.csv\n"
LAUGHS = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]\n" for n in range(1, 10)
)


def load(folder, text):
    for name in ("a.csv", "b.csv", "c[1].csv"):
        (folder / name).touch()
    (folder / "release.yml").write_bytes(text if isinstance(text, bytes) else text.encode())
    manifest = load_manifest(folder / "release.yml")
    return manifest, read_settings(manifest)


def test_values_stay_as_they_were_typed(tmp_path):
    text = GENOMES.replace("name: x", "name: 24.10") + "  mutations: a.csv\n"
    manifest, _ = load(tmp_path, text + "  subtypes: [NO, 007, 1e3, 'é {{ x }}']\n")
    assert manifest.name == "24.10"
    assert manifest.subtypes == ("NO", "007", "1e3", "é {{ x }}")
    assert manifest.build == "GRCh37"


def test_globs_expand_in_order_and_a_file_named_like_one_is_itself(tmp_path):
    folder = tmp_path / "odd [folder]"
    folder.mkdir()
    manifest, _ = load(folder, GENOMES + "  mutations: ['?.csv', 'c[1].csv']\n")
    files = manifest.files_of("genomes.mutations")
    assert [(file.label, file.index) for file in files] == [
        ("a.csv", 0),
        ("b.csv", 1),
        ("c[1].csv", 2),
    ]


def test_a_manifest_saved_on_windows_reads_the_same(tmp_path):
    saved = b"\xef\xbb\xbf" + (SCREENS + "settings: {seed: 7}\n").replace("\n", "\r\n").encode()
    manifest, chosen = load(tmp_path, saved)
    assert ([file.label for file in manifest.files], chosen.seed) == (["a.csv", "b.csv"], 7)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            SCREENS + "  expresion: a.csv\n",
            "line 5: unknown key `expresion`.*Did you mean `expression`",
        ),
        (SCREENS + "rnai: a.csv\n", "belongs at `screens.rnai`"),
        (SCREENS + "  rnai: gone.csv\n", "line 5: `screens.rnai`: there is no file"),
        (SCREENS + "  rnai:\n", "names no file"),
        (SCREENS + "  rnai: [a.csv, b.csv]\n", "takes one file"),
        (SCREENS + "  gene_effect: a.csv\n", "line 5: `gene_effect` stands twice"),
        (SCREENS + "  guide_lfc: a.csv\n", "also needs `guide_map` and `replicate_map`"),
        (SCREENS + "\trnai: a.csv\n", "line 5: not valid YAML"),
        (SCREENS.replace("gene_names: ", "gene_names:\xa0"), "no-break space"),
        (SCREENS + "settings: {sed: 1}\n", "Did you mean `seed`"),
        (SCREENS + "settings: {genomes: {window_sise: 1}}\n", "Did you mean `window_size`"),
        (SCREENS + "settings: {seed: many}\n", "`settings.seed`: Input should be a valid integer"),
        (SCREENS.replace("gene_names: a.csv\n", ""), "needs the top-level key `gene_names`"),
        (SCREENS + "genes: {labels: a.csv}\n", "needs a source of features"),
        (SCREENS + "genes: {labels: a.csv, properties: [a.csv]}\n", "needs `group`"),
        (GENOMES + "  mutations: '*.vcf'\n", "no file matches"),
        (GENOMES.replace("hg19", "mm10") + "  mutations: a.csv\n", "GRCh37 or GRCh38"),
        ("name: x\n", "nothing to analyse"),
        ("", "holds keys and values"),
        ("name: caf\xe9\n".encode("latin-1"), "not UTF-8"),
        pytest.param("a: " + "[" * 50_000, "nested more than", id="deep"),
        pytest.param("a: &a [*a]", "nested more than", id="circular"),
        pytest.param(LAUGHS, "at most 100,000 values", id="aliases"),
        pytest.param("#" * 1_000_001, "at most 1,000,000 bytes", id="large"),
    ],
)
def test_a_fault_is_named(tmp_path, text, message):
    with pytest.raises(OncomartError, match=message):
        load(tmp_path, text)


def test_every_fault_is_reported_at_once(tmp_path):
    with pytest.raises(OncomartError, match="3 problems"):
        load(tmp_path, SCREENS + "  rnai: gone.csv\n  modles: a.csv\n  expression: .\n")


KEYS = st.sampled_from(
    [
        "name",
        "screens",
        "genes",
        "genomes",
        "settings",
        "labels",
        "tier",
        "path",
        "properties",
        "networks",
        "build",
        "subtypes",
        "mutations",
        "gene_effect",
        "simulated",
        "columns",
    ]
)
VALUES = st.recursive(
    st.sampled_from([None, "a.csv", "*", "", "1", "37"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@settings(max_examples=300)
@given(st.dictionaries(KEYS, VALUES))
def test_any_shape_with_a_fault_gives_our_own_error(tmp_path_factory, content):
    with pytest.raises(OncomartError):
        load(tmp_path_factory.mktemp("any"), yaml.safe_dump({**content, "surplus": "key"}))
