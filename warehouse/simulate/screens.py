"""Writes the `screens` section in one of DepMap's layouts."""

from typing import Any

import numpy as np
import pandas as pd

from oncomart.warehouse.simulate import measurements
from oncomart.warehouse.simulate.cell_lines import Omics, invent_lines, invent_replicates
from oncomart.warehouse.simulate.dependencies import (
    SELECTIVE,
    Screen,
    plant_dependencies,
    related_pairs,
)
from oncomart.warehouse.simulate.depmap_eras import Era
from oncomart.warehouse.simulate.diseases import plant_diseases
from oncomart.warehouse.simulate.drug_screen import write_drug_screen_beside
from oncomart.warehouse.simulate.drugs import write_drugs
from oncomart.warehouse.simulate.output import Output
from oncomart.warehouse.simulate.scenario import Scenario, numbered

DECIMALS = 5
# In the layout by sequencing run, this many lines have a second run that is not the default.
RESEQUENCED_LINES = 5


def write_screens(
    output: Output, scenario: Scenario, genes: pd.DataFrame, era: Era
) -> dict[str, Any]:
    """Writes the files and their truth, and returns the manifest's section."""
    lines = invent_lines(scenario).assign(library="Avana", batch="Avana-3", passes_qc=True)
    lines["primary_screen"] = lines.screen_id + ".AV01"
    screen = plant_dependencies(scenario, genes, lines)
    lines["disease"] = plant_diseases(output, screen, lines)
    files = {role: f"screens/{name}" for role, name in era.files.items()}

    output.frame(files["models"], _with_headers(lines, era.models))
    output.frame(files["confounders"], _with_headers(lines, era.confounders))
    for kind in ("common_essential", "nonessential"):
        controls = screen.genes.label[screen.genes.kind == kind]
        output.frame(files[f"{kind}s"], {era.control_header: controls})
    _write_guides(output, scenario, screen, lines, era, files)
    for role in ("expression", "copy_number"):
        _write_omics(output, files[role], era, lines, genes.label, getattr(screen.omics, role))

    truth = screen.genes.assign(is_selective=screen.genes.kind.isin(list(SELECTIVE)))
    columns = ["gene_id", "symbol", "kind", "driver", "is_selective", "is_unexpressed"]
    output.frame("truth/dependencies.csv", truth[columns])
    related = related_pairs(scenario, screen, genes)
    if scenario.sizes.has_drug_screen:
        own = {"read_counts": [write_drug_screen_beside(output, scenario, screen.genes)]}
    else:
        own = {}
    return {
        **files,
        **own,
        **_write_effects(output, scenario, screen, lines, era, files["gene_effect"]),
        "mutations": _write_mutations(output, screen.omics, genes, lines, era),
        **write_drugs(output, scenario, screen, lines),
        "related_genes": output.frame("screens/related_genes.csv", related),
    }


def _with_headers(frame: pd.DataFrame, headers: dict[str, str]) -> dict[str, pd.Series]:
    return {header: frame[column] for header, column in headers.items()}


def _write_matrix(
    output: Output, name: str, rows: pd.Series, columns: pd.Series, values: np.ndarray
) -> str:
    labels = {"": rows.to_numpy()}
    return output.matrix(name, labels, list(columns), lambda block: values[block].round(DECIMALS))


def _write_effects(
    output: Output, scenario: Scenario, screen: Screen, lines: pd.DataFrame, era: Era, name: str
) -> dict[str, str]:
    """Writes the three datasets, and returns the roles of those with a file of their own."""
    labels = screen.genes.label
    rnai = measurements.rnai_effects(scenario, screen, lines)
    rnai_name, rnai_lines = "screens/D2_combined_gene_dep_scores.csv", lines[lines.in_rnai]
    roles = {"rnai": _write_matrix(output, rnai_name, labels, rnai_lines.ccle_name, rnai)}

    primary = measurements.primary_effects(scenario, screen).T
    second = measurements.second_crispr_effects(scenario, screen, lines).T
    second_lines = lines[lines.in_second_crispr]
    if era.by_screen:
        screens = pd.concat([lines.primary_screen, second_lines.screen_id + ".KY01"])
        _write_matrix(output, name, screens, labels, np.vstack([primary, second]))
    else:
        _write_matrix(output, name, lines.model_id, labels, primary)
        roles["second_crispr"] = _write_matrix(
            output, "screens/project-score/gene_effect.csv", second_lines.model_id, labels, second
        )
    return roles


def _write_guides(
    output: Output,
    scenario: Scenario,
    screen: Screen,
    lines: pd.DataFrame,
    era: Era,
    files: dict[str, str],
) -> None:
    guides = measurements.invent_guides(scenario, screen)
    symbols = screen.genes.symbol
    truth = guides.assign(
        gene_id=guides.row.map(screen.genes.gene_id),
        symbol=guides.row.map(symbols),
        other_symbol=guides.other_row.map(symbols),
    )
    columns = ["guide", "gene_id", "symbol", "is_used", "is_off_target", "n_alignments"]
    output.frame("truth/guides.csv", truth[[*columns, "other_symbol"]])

    sequences = replicates = invent_replicates(scenario, lines)
    if era.by_screen:
        plasmid = replicates.head(1).assign(
            replicate_id="pDNA_batch_Avana-3",
            primary_screen="pDNA",
            model_id="pDNA",
            condition_id="pDNA",
        )
        sequences = pd.concat([replicates, plasmid], ignore_index=True)
    else:
        guides = guides[guides.is_used]
    output.frame(files["replicate_map"], _with_headers(sequences, era.replicate_map))
    alignments = measurements.guide_alignments(screen, guides)
    alignments["drop_reason"] = np.where(alignments.is_used, "", "guide_dropped_by_ceres")
    output.frame(files["guide_map"], _with_headers(alignments, era.guide_map))
    # Unrounded, like DepMap's own file, whose size is mostly digits.
    output.matrix(
        files["guide_lfc"],
        {"": guides.guide.to_numpy()},
        list(replicates.replicate_id),
        measurements.fold_changes(scenario, screen, guides, replicates),
    )


def _write_omics(
    output: Output, name: str, era: Era, lines: pd.DataFrame, genes: pd.Series, values: np.ndarray
) -> str:
    if not era.by_sequencing:
        return _write_matrix(output, name, lines.model_id, genes, values.T)
    # A second run holds another line's values, so that reading the wrong run shows.
    every, again = np.arange(len(lines)), np.arange(RESEQUENCED_LINES)
    line, source = np.concatenate([again, every]), np.concatenate([again + 1, every])
    is_default = np.where(line == source, "Yes", "No")
    labels = {
        "": np.arange(len(line)),
        "SequencingID": numbered("CDS-sim{:04d}", len(line)),
        "ModelID": lines.model_id.to_numpy()[line],
        "IsDefaultEntryForModel": is_default,
        "ModelConditionID": lines.condition_id.to_numpy()[line],
        "IsDefaultEntryForMC": is_default,
    }
    return output.matrix(
        name, labels, list(genes), lambda block: values.T[source[block]].round(DECIMALS)
    )


def _write_mutations(
    output: Output, omics: Omics, genes: pd.DataFrame, lines: pd.DataFrame, era: Era
) -> list[str]:
    matrices = {"Hotspot": omics.hotspot, "Damaging": omics.damaging}
    if era.by_screen:
        names = []
        for source, matrix in matrices.items():
            name, rows = f"screens/OmicsSomaticMutationsMatrix{source}.csv", matrix.any(axis=1)
            names.append(_write_omics(output, name, era, lines, genes.label[rows], matrix[rows]))
        return names

    layer, row, line = np.nonzero(np.stack(list(matrices.values())))
    gene, is_hotspot = genes.iloc[row].reset_index(), layer == 0
    calls = {
        "Hugo_Symbol": gene.symbol,
        "Entrez_Gene_Id": gene.entrez_id,
        "NCBI_Build": 37,
        "Chromosome": gene.chrom,
        "Start_position": gene.start + layer,
        "Variant_Classification": np.where(is_hotspot, "Missense_Mutation", "Nonsense_Mutation"),
        "DepMap_ID": lines.model_id.to_numpy()[line],
        "isDeleterious": ~is_hotspot,
        "isTCGAhotspot": is_hotspot,
        "isCOSMIChotspot": is_hotspot,
        "Variant_annotation": np.where(is_hotspot, "other non-conserving", "damaging"),
    }
    return [output.frame("screens/CCLE_mutations.csv", calls)]
