"""How the survival of one group of donors differs from that of the others."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import special, stats

from oncomart.ml.clinical.cohort import Cohort
from oncomart.ml.clinical.cox import RiskSets

# The outcome of a smaller group comes close to being that of a person, and is never shown.
MIN_GROUP = 10
# With fewer events, in all or expected on either side, the tests' p-values do not hold.
MIN_EVENTS, MIN_EXPECTED = 10, 3
# Donors without an age are left out of an adjusted fit. Past this share, age is left out instead.
MAX_AGELESS = 0.2
# A curve takes the shortest of these steps, in months, that gives it at most so many points.
CURVE_STEPS, MAX_POINTS = (1, 2, 3, 6, 12, 24), 40
# An estimate past either of these is running off to infinity. A finite one's error is 1 or so.
MAX_ERROR, MAX_LOG_RATIO = 100, 15
Z_95 = special.ndtri(0.975)

SMALL_GROUP = f"under {MIN_GROUP} donors with an outcome are on one side"
FEW_EVENTS = f"too few events: a test needs {MIN_EVENTS}, with {MIN_EXPECTED} expected on each side"
ONE_SIDED = "the hazard ratio has no finite estimate, as when one side has no event"
COLUMNS = ["n_donors", "n_group", "n_events", "n_group_events", "hazard_ratio", "hazard_ratio_low"]
COLUMNS += ["hazard_ratio_high", "is_age_adjusted", "p_value", "logrank_p_value", "reason"]


@dataclass(frozen=True)
class Endpoint:
    """Each array has an entry per donor of a cohort. `months` is NaN where it is not known."""

    name: str
    months: np.ndarray
    has_event: np.ndarray
    ages: np.ndarray
    strata: np.ndarray

    def test(self, in_group: np.ndarray, is_counted: np.ndarray) -> dict[str, Any]:
        """The group's hazard against that of the other counted donors, within subtypes."""
        kept = is_counted & ~np.isnan(self.months)
        has_age = kept & ~np.isnan(self.ages)
        is_adjusted = has_age.sum() >= (1 - MAX_AGELESS) * kept.sum()
        is_adjusted = is_adjusted and len(np.unique(self.ages[has_age])) > 1
        kept = has_age if is_adjusted else kept
        in_group, has_event = in_group[kept], self.has_event[kept]
        row = {"n_donors": kept.sum(), "n_group": in_group.sum()}
        if min(in_group.sum(), (~in_group).sum()) < MIN_GROUP:
            return row | {"reason": SMALL_GROUP}
        n_events = has_event.sum()
        row |= {"n_events": n_events, "n_group_events": has_event[in_group].sum()}
        if n_events < MIN_EVENTS:
            return row | {"reason": FEW_EVENTS}
        risk_sets = RiskSets(self.months[kept], has_event, self.strata[kept])
        log_rank = risk_sets.log_rank(in_group)
        # Expected events decide, since a rule on the observed ones would choose by the result.
        n_expected = min(log_rank.expected, n_events - log_rank.expected)
        if n_expected < MIN_EXPECTED or np.isnan(log_rank.p_value):
            return row | {"reason": FEW_EVENTS}
        covariates = np.column_stack([in_group, *([self.ages[kept]] if is_adjusted else [])])
        row |= {"is_age_adjusted": is_adjusted, "logrank_p_value": log_rank.p_value}
        return row | _hazard_ratio(risk_sets, covariates.astype(float), log_rank.p_value)

    def curve(self, members: np.ndarray) -> pd.DataFrame:
        """Kaplan and Meier's estimate at round times, for as long as a group is still at risk."""
        kept = members & ~np.isnan(self.months)
        if kept.sum() < MIN_GROUP:
            return pd.DataFrame(columns=["n_donors", "months", "survival", "n_at_risk"])
        months = self.months[kept]
        reach = np.sort(self.months[~np.isnan(self.months)])[-MIN_GROUP]
        step = next(step for step in CURVE_STEPS if reach < step * MAX_POINTS)
        ordered = np.sort(months)
        times = np.arange(0, int(ordered[-MIN_GROUP]) + 1, step)
        data = stats.CensoredData.right_censored(months, ~self.has_event[kept])
        return pd.DataFrame(
            {
                "n_donors": len(months),
                "months": times,
                "survival": np.where(times > 0, stats.ecdf(data).sf.evaluate(times), 1),
                "n_at_risk": len(months) - np.searchsorted(ordered, times),
            }
        )


def endpoints_of(cohort: Cohort, outcomes: pd.DataFrame) -> Iterator[Endpoint]:
    """From the rows of `core.outcomes`."""
    for name, rows in outcomes[outcomes["donor_id"].isin(cohort.donors)].groupby("endpoint"):
        own = rows.set_index("donor_id").reindex(cohort.donors)
        months, ages = (own[key].to_numpy(float, na_value=np.nan) for key in ("months", "age"))
        has_event = own["has_event"].fillna(False).to_numpy(bool)
        yield Endpoint(str(name), months, has_event, ages, cohort.subtypes)


def _hazard_ratio(risk_sets: RiskSets, covariates: np.ndarray, log_rank: float) -> dict[str, Any]:
    """Of the first covariate, with Wald's interval.

    In a small group, the likelihood-ratio test overstates a low hazard and Wald's test overstates
    a high one. So the p-value is the larger of the two.
    """
    fit, without = risk_sets.cox(covariates), risk_sets.cox(covariates[:, 1:])
    p_value = special.chdtrc(1, 2 * max(fit.log_likelihood - without.log_likelihood, 0))
    log_ratio, error = fit.coefficients[0], fit.errors[0]
    if not 0 < error < MAX_ERROR or abs(log_ratio) > MAX_LOG_RATIO:
        return {"p_value": max(p_value, log_rank), "reason": ONE_SIDED}
    return {
        "hazard_ratio": np.exp(log_ratio),
        "hazard_ratio_low": np.exp(log_ratio - Z_95 * error),
        "hazard_ratio_high": np.exp(log_ratio + Z_95 * error),
        "p_value": max(p_value, special.chdtrc(1, (log_ratio / error) ** 2)),
    }
