"""A subtype or a reason for each tumour. The refresh and `classify` both come through here."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from oncomart.ml.subtypes.assay import Assay
from oncomart.ml.subtypes.explanations import Atlas, list_evidence, say_unlike
from oncomart.ml.subtypes.novelty import SPECTRUM
from oncomart.ml.subtypes.sources import name_inputs
from oncomart.ml.subtypes.tumour_features import SUBSTITUTIONS, Tumours
from oncomart.ml.subtypes.tumour_model import Model, Opinion, consult

UNLIKE, AMBIGUOUS = "unlike any trained subtype", "ambiguous"
NO_SKILL = "on held-out donors the model does no better than guessing"
LIKE_NOISE = "its mutations cannot be told from random false calls"
RESTS_ON_BURDEN = "that rests on the number of mutations, which varies with purity and the pipeline"
OXIDISED = (
    "it has an excess of C>A substitutions, as DNA that was oxidised in the laboratory gives, "
    "and no driver mutation supports that subtype"
)
N_SHOWN, MIN_LOG_ODDS = 3, 0.1
# Without regard to burden, the likeliest subtype must be this far on the way from chance to
# certainty. More is asked of a quiet tumour, which any tumour resembles once it has lost its calls.
# A quiet genome still has enough passengers to mislead, and a quiet exome little but its drivers.
# So has every tumour on a panel.
MIN_SUPPORT, QUIET_EXOME_SUPPORT, QUIET_GENOME_SUPPORT = 0.2, 0.4, 0.8
# With too few calls, the tumour's other data must give this much support by themselves.
SUPPORT_WITHOUT_CALLS = 0.5
# A tumour is quiet if it has less than this share of the calls of the median training tumour.
QUIET_SHARE = 0.25
# A tumour looks oxidised if C>A passes this share, and this z-score for its likeliest subtype.
# Its passengers may then be false, so its drivers must tell the subtype at least this far.
OXIDISED_SHARE, OXIDISED_Z, MIN_TOLD = 0.3, 2, 0.1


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

    @cached_property
    def _assessed(self) -> tuple[np.ndarray, ...]:
        """Each tumour's name and calls used, whether it is of another assay, and any objection."""
        samples, assay = self.samples, self.assay
        names = samples["sample_id"].to_numpy(object)
        return names, assay.used(samples), assay.is_other(samples), assay.objections(samples)

    def decide(self, model: Model, opinion: Opinion) -> dict[str, np.ndarray]:
        """The columns of `tabulate`. A probability is shown only where it can be trusted."""
        names, used, is_other, reasons = (part[opinion.rows] for part in self._assessed)
        order = np.argsort(-opinion.probabilities, axis=1, kind="stable")[:, :2]
        likeliest, runner_up = model.subtypes.astype(object)[order.T]
        best, next_best = np.take_along_axis(opinion.probabilities, order, axis=1).T

        # A tumour with too few calls can still be placed by its other data.
        is_told_otherwise = ~is_other & (opinion.support_without_calls >= SUPPORT_WITHOUT_CALLS)
        reasons[is_told_otherwise] = None
        is_asked, is_open = ~is_other & ((used > 0) | is_told_otherwise), pd.isna(reasons)
        is_unlike = ~is_open | (opinion.typicality <= self.rules.unlike_any_rate)
        if not opinion.has_skill:
            reasons[is_open], is_open[:] = f"{AMBIGUOUS}: {NO_SKILL}", False
        is_oxidised = _rests_on_oxidation(opinion) & ~is_told_otherwise
        is_supported = (opinion.support >= self._least_support(used)) & ~is_oxidised
        is_between, is_noise = best < self.rules.min_probability, opinion.noise > 0.5
        # Where the probabilities already show the doubt, they can stand.
        is_misleading = is_open & ~is_supported & (is_noise | ~is_between)

        for row in np.flatnonzero(is_open & (is_unlike | is_misleading | is_between)):
            but = f"{AMBIGUOUS}: {likeliest[row]} is the likeliest, but"
            if is_unlike[row]:
                reasons[row] = f"{UNLIKE}: {say_unlike(model, opinion, int(row))}"
            elif not is_misleading[row]:
                reasons[row] = f"{but} its probability is below {self.rules.min_probability:g}"
            elif is_oxidised[row]:
                reasons[row] = f"{but} {OXIDISED}"
            else:
                reasons[row] = f"{but} {LIKE_NOISE if is_noise[row] else RESTS_ON_BURDEN}"
        is_trusted = is_open & ~is_unlike & ~is_misleading
        return {
            "sample_id": names,
            "predicted": _only(pd.isna(reasons), likeliest),
            "probability": _only(is_trusted, best),
            "runner_up": _only(is_trusted, runner_up),
            "runner_up_probability": _only(is_trusted, next_best),
            "reason": reasons,
            "n_calls": used,
            "likeliest": _only(is_asked, likeliest),
            "typicality": _only(is_asked, opinion.typicality),
            "is_unlike_any": is_unlike | is_misleading,
            "is_eligible": is_open & is_supported,
        }

    def _least_support(self, n_calls: np.ndarray) -> np.ndarray:
        if_quiet = QUIET_EXOME_SUPPORT if self.assay.is_exome else QUIET_GENOME_SUPPORT
        is_quiet = (n_calls < QUIET_SHARE * self.assay.usual_calls) | self.assay.is_panel
        return np.where(is_quiet, if_quiet, MIN_SUPPORT)

    def _verdicts(self, model: Model, tumours: Tumours, opinion: Opinion) -> Verdicts:
        calls = tabulate([self.decide(model, opinion)])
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


def _rests_on_oxidation(opinion: Opinion) -> np.ndarray:
    if SPECTRUM not in opinion.z:
        return np.zeros(len(opinion.rows), bool)
    column = SUBSTITUTIONS.index("C>A")
    share, z = opinion.measures[SPECTRUM][:, column] ** 2, opinion.z[SPECTRUM][:, column]
    return (share > OXIDISED_SHARE) & (z > OXIDISED_Z) & (opinion.told < MIN_TOLD)


def tabulate(parts: list[dict[str, np.ndarray]]) -> pd.DataFrame:
    """Columns of objects are text, even where all of it is missing."""
    columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    texts = {name: pd.array(c, "str") for name, c in columns.items() if c.dtype == object}
    return pd.DataFrame(columns | texts)


def _only(is_shown: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.where(is_shown, values, np.nan)
