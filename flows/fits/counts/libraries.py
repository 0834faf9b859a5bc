"""The count tables of a release, as the libraries that `ml/` fits."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd

from oncomart.flows.fits.fitting import Fitting
from oncomart.ml.counts.library import Library, assemble

GUIDES, SAMPLES = "intermediate.counted_guides", "intermediate.counted_samples"
CONTROLS = "intermediate.scale_controls"


def libraries(fitting: Fitting) -> Iterator[Library]:
    """Files with the same guides are one library, and so share what is learnt of those guides."""
    controls = fitting.frame(CONTROLS).set_index("gene_id")
    null_is_families = bool((controls["source"][~controls["is_essential"]] == "families").any())
    every = fitting.frame(f"from {SAMPLES} order by file_index, position")
    by_guides = defaultdict(list)
    for index, samples in every.groupby("file_index"):
        own = f"file_index = {index} and reason is null"
        guides, counts = fitting.matrix(GUIDES, "counts", ("guide",), own)
        key = pd.util.hash_pandas_object(guides[["guide", "gene_id"]]).to_numpy().tobytes()
        by_guides[key].append((guides, samples, counts.T))
    for files in by_guides.values():
        versions, sheets, blocks = zip(*files, strict=True)
        samples = pd.concat(sheets, ignore_index=True).rename(columns={"sample": "replicate"})
        yield assemble(
            samples["file"].min(),
            max(versions, key=lambda own: own["position"].count()),
            _replicates(samples),
            samples["replicate"].tolist(),
            np.concatenate(blocks),
            controls["is_essential"],
            null_is_families,
        )


def _replicates(samples: pd.DataFrame) -> pd.DataFrame:
    """With their own and their references' rows in the library's counts."""
    rows = samples.assign(column=samples.index).dropna(subset="model_id")
    rows = rows.sort_values(["file", "replicate"])
    return rows.assign(
        condition=rows["condition"].astype("str").fillna(""),
        is_control_arm=rows["is_control_arm"].astype(bool),
        references=[
            tuple(row["column"] - row["position"] + at for at in row["reference_positions"])
            for _, row in rows.iterrows()
        ],
    )
