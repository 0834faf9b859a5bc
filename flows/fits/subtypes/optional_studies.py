"""The studies that only `settings` turn on: other kinds of window, and gene-level controls."""

from oncomart.flows.fits.fitting import Fitting
from oncomart.flows.fits.subtypes.inputs import read_loads, read_study, to_matrix
from oncomart.ml.subtypes.loads import SECTORS
from oncomart.ml.subtypes.study import score_loads, score_sectors

GENE_WINDOW_KINDS = ("gene", "ten_genes", "concatenated_genes")
# No other sector has bases inside a genic gene.
GENE_SECTORS = ("exonic", "intronic", "genic")
LIKELY_CAUSES = {
    "cytoband": "Does the manifest name `cytobands`?",
    "allele": "Only variants that several donors carry count.",
    "gene_allele_fraction": "Do the mutation files give allele fractions or read counts?",
    "gene_impact": "Do the mutation files give a predicted impact?",
}


def study_options(fitting: Fitting) -> None:
    settings = fitting.settings
    if not settings.window_kinds and not settings.gene_controls:
        return
    study = read_study(fitting)
    # Settings admit only fixed names, so these may stand in a query.
    for kind in settings.window_kinds:
        rows = f"from features.optional_loads where window_kind = '{kind}'"
        if width := _width(fitting, kind, rows):
            sectors = GENE_SECTORS if kind in GENE_WINDOW_KINDS else tuple(SECTORS)
            f1 = score_sectors(study, read_loads(fitting, study, width, rows), fitting.map, sectors)
            fitting.write("scores.window_kind_f1", f1.assign(window_kind=kind))
    for control in settings.gene_controls:
        rows = f"from features.gene_control_values where control = '{control}'"
        if width := _width(fitting, control, rows):
            values = to_matrix(fitting.batches(f"select * exclude (control) {rows}"), study, width)
            f1 = score_loads(study, values, fitting.map, control, samples_only=True)
            fitting.write("scores.gene_control_f1", f1.assign(control=control))


def _width(fitting: Fitting, option: str, rows: str) -> int | None:
    """The option's columns. With no values it is reported as skipped, not scored as chance."""
    n_columns = fitting.frame(f"select coalesce(max(column_index) + 1, 0) {rows}").iloc[0, 0]
    if n_columns:
        return int(n_columns)
    cause = LIKELY_CAUSES.get(option, "")
    fitting.skip(f"optional study {option}", f"No call gives it a value. {cause}".strip())
    return None
