"""The manual's examples on screens. Each takes its numbers, given and expected, from its page."""

import duckdb
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from oncomart.ml.contrasts.contrast import Arms, contrast_arms
from oncomart.ml.counts.hits import gene_scores
from oncomart.ml.counts.library import assemble
from oncomart.ml.dependencies.lines import Controls, dependency_probabilities, judge_lines
from oncomart.ml.gene_sets.enrichment import enrichment
from oncomart.ml.gene_sets.settings import GeneSetsSettings
from oncomart.warehouse.build.inline import run_models
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.counts import counts
from tests.dbt.screens import screen_files
from tests.dbt.screens import test_matrix_scales as scales
from tests.manual import stated
from tests.ml.biomarkers import test_biomarkers as biomarkers
from tests.ml.screens.planted import SETTINGS
from tests.warehouse.readers.counts.test_count_reader import Collected

GUIDES = 4


def library_of(n_genes, reads, is_essential):
    """Genes keep their order. `is_essential` covers the controls, which are the first genes."""
    genes = pd.Series([f"G{n:05d}" for n in range(n_genes)])
    guides = pd.DataFrame({"gene_id": genes.repeat(GUIDES), "pool": None})
    controls = pd.Series(is_essential, genes[: len(is_essential)])
    return assemble("library", guides, pd.DataFrame(), [], reads, controls)


def normal_scores(n):
    return stats.norm.ppf((np.arange(n) + 0.5) / n)


def test_the_names_of_samples_form_two_screens(tmp_path):
    stated("my-screen.md", "`Mel285_c909R2`, `Mel285_c909R3`, `Mel285_R5` and `Mel285_R6` are two")
    names = ["Mel285_c909R2", "Mel285_c909R3", "Mel285_R5", "Mel285_R6"]
    (table := tmp_path / "counts.csv").write_text(
        f"sgRNA,Gene,plasmid,{','.join(names)}\ng1,KRAS,1,2,3,4,5\ng2,TP53,6,7,8,9,9\n"
    )
    (sheet := tmp_path / "sheet.csv").write_text(
        "sample,cell_line\nplasmid,pDNA\n" + "".join(f"{name},Mel285\n" for name in names)
    )
    counts.read(
        InputFile("screens.read_counts", table, options={"samples": sheet}), sink := Collected()
    )
    samples = pd.concat(sink.parts["raw.count_samples"]).set_index("sample").loc[names]
    assert pd.factorize(samples["screen"])[0].tolist() == [0, 0, 1, 1]


def test_a_gene_is_compared_with_those_that_fare_alike_without_the_drug():
    in_control, with_drug, stays, difference = stated(
        "my-screen.md",
        "genes at {} in the control arm typically reach {} with the drug. "
        "One of them that stays at {} is then half as common as expected. Its `difference` is {},",
    )
    assert stays - with_drug == -1
    control = np.repeat([0, in_control], [2400, 600])
    drug = np.append(np.repeat([0, with_drug], [2400, 599]), stays)
    changes = np.repeat([0 * control, control, drug], GUIDES, axis=1)
    reads = np.random.default_rng(0).poisson(100_000 * 2.0**changes)
    library = library_of(len(control), reads, np.arange(2500) >= 2400)
    found = contrast_arms(Arms((2,), ((1,),), (1,), (0,)), library, 10).genes["difference"]
    assert abs(found[2400:-1].median()) < 0.05
    assert found.iloc[-1] == pytest.approx(difference, abs=0.02)


def test_one_toxic_guide_is_capped():
    numbers = stated("my-screen.md", "scores of {}, {}, {} and {} count as {}, {}, {} and {}.")
    null = normal_scores(1000 * GUIDES)
    depletions = np.append(null, numbers[:GUIDES])
    library = library_of(1001, np.ones((1, len(depletions))), np.zeros(1000, bool))
    nothing = np.zeros(len(depletions)), np.zeros(1001)
    scores = gene_scores(depletions, *nothing, library.nonessentials, library)
    assert scores[-1] * np.sqrt(GUIDES) == pytest.approx(sum(numbers[GUIDES:]), abs=0.01)


def test_the_fold_enrichment_of_a_gene_set():
    n_hits, n_genes, size, expected, n_within, fold = stated(
        "my-screen.md",
        "suppose that {} of {} such genes are hits. A set of {} genes is then expected to hold {} "
        "hits, and with {} it has a `fold_enrichment` of {}.",
    )
    genes = pd.Series(range(n_genes)).astype(str)
    sets = genes.index // size
    members = pd.DataFrame({"collection": "c", "gene_set_id": sets, "gene_set": sets})
    hits = pd.concat([genes[:n_within], genes[size::size][: n_hits - n_within]])
    best = enrichment(
        pd.DataFrame({"gene_id": hits, "symbol": hits}),
        genes,
        members.assign(gene_id=genes),
        GeneSetsSettings(),
    ).iloc[0]
    assert [best.expected_hits, best.fold_enrichment] == pytest.approx([expected, fold])


def test_a_matrix_on_another_scale(tmp_path):
    nonessential, essential, zero, unit, value, scaled = stated(
        "screens-data.md",
        "nonessential genes at {} and its essential genes at {}. "
        "Its zero is {} and its unit is {}, so a value of {} becomes {}.",
    )
    raw = nonessential + (nonessential - essential) * scales.EFFECTS
    raw.loc["G1", "a"] = value
    manifest = scales.release(tmp_path, gene_effect=(raw, {}))
    tables = screen_files.build(manifest, ["core.gene_effects", "core.line_scales"])
    found = tables.sql(f"""
        select zero_point, unit, effect from core.gene_effects
        join core.line_scales using (dataset, model_id)
        where model_id = 'a' and gene_id = 'HGNC:{scales.GENES.index("G1")}'
    """)
    assert found.fetchall() == [pytest.approx((zero, unit, scaled), abs=1e-5)]


def test_a_noisy_line_needs_a_deeper_effect():
    effect, *cutoffs = stated(
        "targets.md",
        "{} counts in a line whose `dependency_cutoff` in `scores.line_controls` is {}, "
        "but not in one whose cutoff is {}.",
    )
    noise = np.outer(normal_scores(200), np.linspace(0.05, 0.4, 200))
    is_essential = np.repeat([False, True], 200)
    controls = Controls(~is_essential, is_essential)
    essential = np.outer(normal_scores(200), np.full(200, 0.4)) - 1
    lines = judge_lines(np.vstack([noise, essential]), controls, SETTINGS)
    lines = lines.loc[[(lines["dependency_cutoff"] - cutoff).abs().idxmin() for cutoff in cutoffs]]
    assert lines["dependency_cutoff"].tolist() == pytest.approx(cutoffs, abs=0.01)
    (probabilities,) = dependency_probabilities(np.full((1, 2), effect), lines)
    assert (probabilities > 0.5).tolist() == [True, False]


def test_a_genes_own_mutation_leads_a_stronger_lineage():
    own, lineage = stated(
        "targets.md", "own mutation that explains {} is preferred to a lineage that explains {}."
    )
    random, n_genes = np.random.default_rng(0), biomarkers.GENES
    others = random.normal(size=(2 * n_genes, biomarkers.LINES))
    features = np.vstack([others, biomarkers.LINEAGES]).astype(np.float32)
    features[n_genes : 2 * n_genes] = np.arange(biomarkers.LINES) < 32

    def leader(*shares):
        causes = stats.zscore(features[[n_genes, 2 * n_genes]], axis=1)
        profiles = random.normal(size=(n_genes, biomarkers.LINES)).astype(np.float32)
        profiles[0] = np.sqrt(1 - sum(shares)) * profiles[0] - np.sqrt(shares) @ causes
        return biomarkers.leaders(biomarkers.find(profiles, features))[0][0]

    assert leader(own, lineage) == "own"
    assert leader(own / 2, lineage) == "lineage"


def test_depletion_in_the_lines_that_do_not_express_a_gene():
    unexpressing, *held = stated(
        "gene-confidence.md",
        "suppose that {} of the lines do not express a gene. If they hold {} of its depletion, "
        "the gene is marked. If they hold {}, the dependence follows expression",
    )
    is_off = np.arange(100) < 100 * unexpressing
    profiles = pd.DataFrame({"gene_id": ["marked", "spared"], "kind": "expression"})
    profiles["measurements"] = [np.where(is_off, 0, 5)] * 2
    profiles["effects"] = [
        -0.5 - np.where(is_off, share / unexpressing, (1 - share) / (1 - unexpressing))
        for share in held
    ]
    db = duckdb.connect()
    db.register("profiles", profiles)
    db.execute("""
        create schema core; create schema intermediate; create schema features;
        create schema results; create schema scores;
        create view intermediate.model_axis as select range as position, range as model_id
            from range(100);
        create view scores.line_controls as select model_id, -0.5 as dependency_cutoff
            from intermediate.model_axis;
        create view intermediate.effect_profiles as select *, 'primary' as dataset from profiles;
        create view features.omics_profiles as from profiles;
        create view results.gene_classes as select gene_id, 'selective' as dependency_class
            from profiles;
        create table core.matrix_scales (dataset text, is_on_scale boolean)
    """)
    run_models(db, ["unexpressed_effects"], SETTINGS.model_dump())
    query = "select gene_id, is_unexpressed_effect from features.unexpressed_effects"
    assert screen_files.lookup(db, query) == {"marked": True, "spared": False}


def test_a_drugs_assays_are_averaged_in_standard_deviations(tmp_path):
    *assays, response = stated(
        "drugs.md", "is at {} for nutlin in GDSC1 and at {} in GDSC2 has a `response` of {} in"
    )
    lines = [f"ACH-{n:06d}" for n in range(30)]
    for number, z in enumerate(assays, start=1):
        # The other lines bring the mean to 0 and the standard deviation to 1.
        spread = np.sqrt((30 - z**2 - z**2 / 29) / 29)
        values = np.append(z, spread * stats.zscore(normal_scores(29)) - z / 29)
        rows = {"DRUG_NAME": "Nutlin", "ModelID": lines, "LN_IC50": number * (values + 3)}
        pd.DataFrame(rows).to_csv(tmp_path / f"gdsc{number}.csv", index=False)
    effects = np.random.default_rng(0).normal(size=(30, 2))
    effects = pd.DataFrame(effects, lines, ["KRAS", "BRAF"]).to_csv()
    manifest = screen_files.write_release(tmp_path, gene_effect=effects)
    manifest.write_text(manifest.read_text() + "  drug_response: [gdsc1.csv, gdsc2.csv]\n")
    tables = screen_files.build(manifest, ["core.drug_responses"])
    found = screen_files.lookup(tables, "select model_id, response from core.drug_responses")
    assert found[lines[0]] == pytest.approx(response, abs=1e-4)
