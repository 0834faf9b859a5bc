"""Each drug's response on one scale, and its correlation with each gene's effects."""

from dataclasses import dataclass
from pathlib import PurePosixPath

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.flows.fits.fitting import Fitting
from oncomart.flows.fits.screens.profiles import primary_profiles, screened_lines
from oncomart.ml.common import TooLittleDataError
from oncomart.ml.drugs.associations import associate
from oncomart.ml.drugs.correlations import Residuals, lineage_members, within_lineages
from oncomart.ml.drugs.measures import are_concentrations, find_direction, on_one_scale


@dataclass(frozen=True)
class _Screens:
    gene_ids: list[str]
    genes: Residuals
    places: np.ndarray
    """Where each of their lines stands among the lines of `core.models`."""
    patients: np.ndarray
    targets: dict[str, np.ndarray]

    def targets_of(self, drugs: pd.Series | pd.Index) -> list[np.ndarray]:
        return [self.targets.get(drug, np.empty(0, int)) for drug in drugs]


def fit_drugs(fitting: Fitting) -> None:
    model_ids = pd.Index(fitting.frame("select model_id from core.models")["model_id"])
    assays, values = _assays(fitting, model_ids)
    screens = _screens(fitting, model_ids, np.isfinite(values).any(axis=0))
    for _, file in fitting.frame("raw.drug_files").iterrows():
        own = (assays["file_index"] == file["file_index"]).to_numpy()
        values[own] = _as_responses(fitting, file, values[own], assays["drug"][own], screens)

    by_drug = pd.DataFrame(values).groupby(assays["drug"]).mean()
    drugs, responses = by_drug.index, by_drug.to_numpy(np.float32)
    drug, line = np.nonzero(np.isfinite(responses))
    if not len(drug):
        raise TooLittleDataError("no file of drug responses could be used (scores.drug_checks)")
    cells = {"drug": drugs[drug], "model_id": model_ids[line], "response": responses[drug, line]}
    fitting.write("core.drug_responses", pd.DataFrame(cells))
    try:
        found = associate(
            responses[:, screens.places],
            screens.targets_of(drugs),
            screens.genes,
            fitting.settings,
            fitting.map,
            screens.patients,
        )
    except TooLittleDataError as reason:
        fitting.skip("drug_associations", str(reason))
        return
    named = found.assign(
        drug=drugs[found["drug"]], gene_id=np.take(screens.gene_ids, found["gene"])
    )
    fitting.write("results.drug_tests", named)


def _assays(fitting: Fitting, model_ids: pd.Index) -> tuple[pd.DataFrame, np.ndarray]:
    """The assays, and their values as the files have them (assays x lines)."""
    assays = fitting.frame("from intermediate.drug_assays order by assay")
    values = np.full((len(assays), len(model_ids)), np.nan, np.float32)
    for batch in fitting.batches("from features.assay_values"):
        lines = pc.index_in(batch["model_id"], pa.array(model_ids.tolist())).to_numpy()
        values[batch["assay"].to_numpy(), lines] = batch["value"].to_numpy()
    return assays, values


def _screens(fitting: Fitting, model_ids: pd.Index, has_responses: np.ndarray) -> _Screens:
    """The gene effects in the lines that have a response too."""
    gene_ids, profiles = primary_profiles(fitting)
    lines = screened_lines(fitting)
    places = model_ids.get_indexer(pd.Index(lines["model_id"]))
    is_shared = has_responses[places] & np.isfinite(profiles).any(axis=0)
    if not is_shared.any():
        raise TooLittleDataError("no cell line has both a drug response and a usable screen")
    lines = lines[is_shared]
    targets = fitting.frame("core.drug_targets")
    targets["row"] = pd.Index(gene_ids).get_indexer(pd.Index(targets["gene_id"]))
    return _Screens(
        gene_ids,
        within_lineages(profiles.compress(is_shared, axis=1), lineage_members(lines["lineage"])),
        places[is_shared],
        pd.factorize(lines["patient"])[0],
        {
            str(drug): own["row"].to_numpy()
            for drug, own in targets.query("row >= 0").groupby("drug")
        },
    )


def _as_responses(
    fitting: Fitting, file: pd.Series, values: np.ndarray, drugs: pd.Series, screens: _Screens
) -> np.ndarray:
    """One file's assays in standard deviations, with the sensitive lines low."""
    name = file["measure"] if file["is_long"] else PurePosixPath(file["file"]).name
    is_logged = are_concentrations(values, name)
    responses = on_one_scale(np.log(values) if is_logged else values)
    direction = find_direction(
        name,
        None if pd.isna(file["sensitive"]) else file["sensitive"],
        responses[:, screens.places],
        screens.targets_of(drugs),
        screens.genes,
        fitting.settings.min_shared_lines,
    )
    if direction.warning:
        fitting.warn(file["role"], file["file"], direction.warning)
    check = file.to_dict() | vars(direction) | {"is_logged": is_logged}
    fitting.write("scores.drug_checks", pd.DataFrame([check]))
    return responses * {"low": 1, "high": -1, None: np.nan}[direction.sensitive]
