"""A subtype or a reason for each tumour. The refresh and `classify` both come through here."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from oncomart.ml.subtypes.assay import Assay
from oncomart.ml.subtypes.explanations import Atlas, list_evidence, say_unlike
from oncomart.ml.subtypes.sources import name_inputs
from oncomart.ml.subtypes.tumour_features import Tumours
from oncomart.ml.subtypes.tumour_model import Model, Opinion, consult

UNLIKE, AMBIGUOUS = "unlike any trained subtype", "ambiguous"
NO_SKILL = "on held-out donors the model does no better than guessing"
N_SHOWN, MIN_LOG_ODDS = 3, 0.1
# Without regard to burden, the likeliest subtype must be this far on the way from chance to
# certainty. More is asked of a quiet tumour, which any tumour resembles once it has lost its calls.
# A quiet genome still has enough passengers to mislead, and a quiet exome little but its drivers.
MIN_SUPPORT, QUIET_EXOME_SUPPORT, QUIET_GENOME_SUPPORT = 0.2, 0.4, 0.8
# With too few calls, the tumour's other data must give this much support by themselves.
SUPPORT_WITHOUT_CALLS = 0.5
# A tumour is quiet if it has less than this share of the calls of the median training tumour.
QUIET_SHARE = 0.25


@dataclass(frozen=True)
class Rules:
    """The settings that a verdict follows."""

    unlike_any_rate: float
    min_probability: float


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
    """All that a verdict needs besides a model. `samples` has a row for each of the tumours, with
    `sample_id` and what `Assay` reads."""

    samples: pd.DataFrame
    assay: Assay
    rules: Rules
    atlas: Atlas

    def __call__(self, model: Model, tumours: Tumours, rows: np.ndarray) -> Verdicts:
        opinions = consult(model, tumours, rows)
        return Verdicts.joined([self._verdicts(model, tumours, opinion) for opinion in opinions])

    def _verdicts(self, model: Model, tumours: Tumours, opinion: Opinion) -> Verdicts:
        calls = decide(model, opinion, self.samples.iloc[opinion.rows], self.assay, self.rules)
        ids, is_asked = calls["sample_id"].to_numpy(), calls["likeliest"].notna().to_numpy()
        probabilities = pd.DataFrame(
            {
                "sample_id": np.repeat(ids[is_asked], len(model.subtypes)),
                "subtype": np.tile(model.subtypes, is_asked.sum()),
                "probability": opinion.probabilities[is_asked].ravel(),
            }
        )
        evidence = list_evidence(model, tumours, opinion, self.atlas)
        evidence = evidence[calls["probability"].notna().to_numpy()[evidence["row"]]]
        evidence = evidence.sort_values("log_odds", ascending=False, kind="stable")
        evidence.insert(0, "sample_id", ids[evidence.pop("row")])
        best = evidence[evidence["log_odds"] >= MIN_LOG_ODDS].groupby("sample_id").head(N_SHOWN)
        shown = pd.Series([f"{f} ({odds:+.1f})" for _, f, odds in best.to_numpy()], dtype=object)
        lines = shown.groupby(best["sample_id"].to_numpy()).agg("; ".join)
        calls = calls.assign(
            model=name_inputs(tuple(opinion.weights)), evidence=pd.array(lines.reindex(ids), "str")
        )
        return Verdicts(calls, probabilities, evidence)


def decide(
    model: Model, opinion: Opinion, samples: pd.DataFrame, assay: Assay, rules: Rules
) -> pd.DataFrame:
    """A probability is shown only for a tumour of the kind that it was calibrated on."""
    is_other, used = assay.is_other(samples), assay.used(samples)
    first, second = np.argsort(-opinion.probabilities, axis=1, kind="stable").T[:2]
    best, next_best = -np.sort(-opinion.probabilities, axis=1).T[:2]
    likeliest = pd.Series(model.subtypes[first], dtype="str")

    # A tumour with too few calls can still be placed by its other data.
    is_told_otherwise = ~is_other & (opinion.support_without_calls >= SUPPORT_WITHOUT_CALLS)
    objections = assay.objections(samples).mask(is_told_otherwise)
    is_asked = pd.Series(~is_other & ((used > 0) | is_told_otherwise))
    is_unlike = objections.notna() | (opinion.typicality <= rules.unlike_any_rate)
    if not opinion.has_skill:
        objections = objections.fillna(f"{AMBIGUOUS}: {NO_SKILL}")
    is_quiet = used < QUIET_SHARE * assay.usual_calls
    quiet_support = QUIET_EXOME_SUPPORT if assay.is_exome else QUIET_GENOME_SUPPORT
    is_supported = opinion.support >= np.where(is_quiet, quiet_support, MIN_SUPPORT)
    is_between = best < rules.min_probability
    is_noise = opinion.noise > 0.5
    # Where the probabilities already show the doubt, they can stand.
    is_misleading = objections.isna() & ~is_supported & (is_noise | ~is_between)

    reasons, is_open = objections.to_numpy(object, copy=True), objections.isna().to_numpy()
    for row in np.flatnonzero(is_open & (is_unlike | is_misleading | is_between)):
        subtype = model.subtypes[first[row]]
        if is_unlike[row]:
            reasons[row] = f"{UNLIKE}: {say_unlike(model, opinion, row)}"
        elif not is_misleading[row]:
            reasons[row] = (
                f"{AMBIGUOUS}: {subtype} is the likeliest, but its probability is below "
                f"{rules.min_probability:g}"
            )
        elif is_noise[row]:
            reasons[row] = f"{AMBIGUOUS}: its mutations cannot be told from random false calls"
        else:
            reasons[row] = (
                f"{AMBIGUOUS}: {subtype} is the likeliest, but that rests on the number of "
                "mutations, which also varies with purity, depth and the variant caller"
            )
    is_trusted = is_open & ~is_unlike & ~is_misleading
    return pd.DataFrame(
        {
            "sample_id": samples["sample_id"].to_numpy(),
            "predicted": likeliest.where(pd.isna(reasons)),
            "probability": pd.Series(best).where(is_trusted),
            "runner_up": pd.Series(model.subtypes[second], dtype="str").where(is_trusted),
            "runner_up_probability": pd.Series(next_best).where(is_trusted),
            "reason": pd.Series(reasons, dtype="str"),
            "n_calls": used,
            "likeliest": likeliest.where(is_asked),
            "typicality": pd.Series(opinion.typicality).where(is_asked),
            "is_unlike_any": is_unlike | is_misleading,
            "is_eligible": is_open & is_supported,
        }
    )
