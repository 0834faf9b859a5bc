"""A call or a reason for each tumour. The refresh and `classify` both come through here."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from oncomart.ml.subtypes.assay import Assay
from oncomart.ml.subtypes.settings import GenomesSettings
from oncomart.ml.subtypes.tumour_features import Tumours, name_marker
from oncomart.ml.subtypes.tumour_model import Model, Opinion, consult, heads_for

UNLIKE, AMBIGUOUS = "unlike any trained subtype", "ambiguous"
NO_SKILL = "on held-out donors the model does no better than guessing"
N_SHOWN, MIN_LOG_ODDS = 3, 0.1


@dataclass(frozen=True)
class Verdicts:
    """By `sample_id`: one row each, one for each subtype, and one for each piece of evidence."""

    calls: pd.DataFrame
    probabilities: pd.DataFrame
    evidence: pd.DataFrame

    @classmethod
    def joined(cls, parts: list["Verdicts"]) -> "Verdicts":
        def join(name: str) -> pd.DataFrame:
            rows = pd.concat(getattr(part, name) for part in parts)
            return rows.sort_values("sample_id", kind="stable", ignore_index=True)

        return cls(join("calls"), join("probabilities"), join("evidence"))


@dataclass(frozen=True)
class Judge:
    """All that a verdict needs besides a model. `samples` has a row for each of the tumours:
    `sample_id`, and its autosomal `n_calls` and `n_exonic`."""

    samples: pd.DataFrame
    assay: Assay
    settings: GenomesSettings
    genes: np.ndarray

    def __call__(self, model: Model, tumours: Tumours, rows: np.ndarray) -> Verdicts:
        heads = heads_for(model.scorers, tumours)[rows]
        return Verdicts.joined(
            [self._by_head(model, head, tumours, rows[heads == head]) for head in np.unique(heads)]
        )

    def _by_head(self, model: Model, head: str, tumours: Tumours, rows: np.ndarray) -> Verdicts:
        opinion = consult(model, head, tumours, rows)
        samples = self.samples.iloc[rows]
        calls = decide(model, opinion, samples, self.assay, self.settings).assign(model=head)
        ids, is_asked = calls["sample_id"].to_numpy(), calls["likeliest"].notna().to_numpy()
        probabilities = pd.DataFrame(
            {
                "sample_id": np.repeat(ids[is_asked], len(model.subtypes)),
                "subtype": np.tile(model.subtypes, is_asked.sum()),
                "probability": opinion.probabilities[is_asked].ravel(),
            }
        )
        hits, families = opinion.marker_evidence.tocoo(), opinion.evidence
        markers = np.array([name_marker(code, self.genes) for code in model.codes], dtype=object)
        evidence = pd.DataFrame(
            {
                "sample_id": np.r_[np.tile(ids, len(families)), ids[hits.row]],
                "feature": np.r_[np.repeat(list(families), len(ids)), markers[hits.col]],
                "log_odds": np.concatenate([*families.values(), hits.data]),
            }
        ).sort_values("log_odds", ascending=False, kind="stable")
        evidence = evidence[evidence["sample_id"].isin(ids[calls["probability"].notna()])]
        best = evidence[evidence["log_odds"] >= MIN_LOG_ODDS].groupby("sample_id").head(N_SHOWN)
        shown = pd.Series([f"{f} ({odds:+.1f})" for _, f, odds in best.to_numpy()], dtype=object)
        lines = shown.groupby(best["sample_id"].to_numpy()).agg("; ".join)
        return Verdicts(
            calls.assign(evidence=pd.array(lines.reindex(ids), "str")), probabilities, evidence
        )


def decide(
    model: Model, opinion: Opinion, samples: pd.DataFrame, assay: Assay, settings: GenomesSettings
) -> pd.DataFrame:
    """A probability is shown only for a tumour of the kind that it was calibrated on."""
    n_calls, n_exonic = (samples[name].to_numpy(int) for name in ("n_calls", "n_exonic"))
    is_other, used = assay.is_other(n_calls, n_exonic), assay.used(n_calls, n_exonic)
    first, second = np.argsort(-opinion.probabilities, axis=1, kind="stable").T[:2]
    best, next_best = -np.sort(-opinion.probabilities, axis=1).T[:2]
    is_unlike = opinion.typicality <= settings.unlike_any_rate
    objections = pd.Series(map(assay.objection, n_calls, n_exonic, is_other), dtype="str")
    is_eligible, is_asked = objections.isna(), pd.Series((used > 0) & ~is_other)
    unlike = pd.Series(opinion.strangest, dtype="str").radd(f"{UNLIKE}: ").where(is_unlike)
    ambiguous = f"{AMBIGUOUS}: no subtype reaches a probability of {settings.min_probability:g}"
    if not opinion.has_skill:
        objections = objections.fillna(f"{AMBIGUOUS}: {NO_SKILL}")
    reasons = objections.fillna(unlike)
    is_trusted = reasons.isna()
    reasons = reasons.mask(is_trusted & (best < settings.min_probability), ambiguous)
    likeliest = pd.Series(model.subtypes[first], dtype="str")
    return pd.DataFrame(
        {
            "sample_id": samples["sample_id"].to_numpy(),
            "predicted": likeliest.where(reasons.isna()),
            "probability": pd.Series(best).where(is_trusted),
            "runner_up": pd.Series(model.subtypes[second], dtype="str").where(is_trusted),
            "runner_up_probability": pd.Series(next_best).where(is_trusted),
            "reason": reasons,
            "n_calls": used,
            "likeliest": likeliest.where(is_asked),
            "typicality": pd.Series(opinion.typicality).where(is_asked),
            "is_unlike_any": is_unlike | ~is_eligible,
            "is_eligible": objections.isna(),
        }
    )
