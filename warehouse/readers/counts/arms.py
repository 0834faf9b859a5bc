"""Which arm of its line's screen each replicate belongs to, and which arm is the control."""

import re
from collections.abc import Sequence

import pandas as pd

from oncomart.warehouse.errors import InputError, suggestion
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.counts import names

FACTORS = ("genotype", "condition", "treatment", "drug")
# Some sheets say under `condition` or `treatment` only when a sample was taken. A letter with more
# than two digits, such as T-5224 or D4476, is a compound.
_MAY_BE_TIME = ["condition", "treatment"]
_TIME = re.compile(r"(?i)day[-_ ]?\d+|\d+ ?d(ays?)?|final|late|end(point)?")
# T3 is also a hormone, and D3 a vitamin.
_TIME_OR_ARM = re.compile(r"(?i)[td][-_ ]?\d\d?")
_NO_DOSE = re.compile(r"0+(\.0*)? ?\D*")


def name_arms(file: InputFile, replicates: pd.DataFrame) -> pd.DataFrame:
    """Each replicate's `condition`, which is missing if none is named, and `is_control_arm`."""
    chosen = {name.lower() for name in file.options.get("control", ())}
    lines = replicates.groupby(replicates["line_label"].str.lower())
    levels = [_levels(own, chosen) for _, own in lines]
    known = sorted({name for own in levels for name in own.stack().dropna()})
    for name in sorted(chosen - {name.lower() for name in known}):
        hint = suggestion(name, known) if known else "Name arms in a sheet's column `condition`"
        raise InputError(file.path, f"the `control` {name!r} is no arm of the sheet. {hint}")
    is_unexplained = replicates[["days", *FACTORS]].isna().all(axis=1) & bool(known)
    for name in replicates["sample"][is_unexplained]:
        if names.REFERENCE.search(name):
            problem = f"the sample {name!r} has no arm, and is named like a reference"
            raise InputError(file.path, f"{problem}. Give it 0 `days`, or else its `condition`")
    arms = []
    for (_, own), factors in zip(lines, levels, strict=True):
        line = own["line_label"].iloc[0]
        is_control = pd.Series(True, own.index)
        for _, values in factors.items():
            is_control &= _is_control(file, line, values, chosen)
        if not is_control.any():
            problem = f"no sample of {line} is a control in all of {', '.join(factors)}"
            raise InputError(file.path, f"{problem}. Name its arms in one column `condition`")
        condition = [" + ".join(row.dropna()) or None for _, row in factors.iterrows()]
        named = pd.DataFrame({"condition": condition, "is_control_arm": is_control})
        arms.append(_with_one_control(named))
    return pd.concat(arms)


def _with_one_control(arms: pd.DataFrame) -> pd.DataFrame:
    """If the option `control` names several arms of a line, they are one arm."""
    controls = arms.loc[arms["is_control_arm"], "condition"].dropna().astype("str")
    distinct = sorted(controls[~controls.str.lower().duplicated()])
    if len(distinct) > 1:
        arms.loc[arms["is_control_arm"], "condition"] = " + ".join(distinct)
    return arms


def _levels(replicates: pd.DataFrame, chosen: set[str]) -> pd.DataFrame:
    """The columns that tell one line's arms apart. If none does, those that name a treatment."""
    factors = replicates[list(FACTORS)].astype("str")
    line = replicates["line_label"].iloc[0].lower()
    for name in _MAY_BE_TIME:
        factors[name] = factors[name].mask(_is_time(factors[name], replicates["days"], chosen))
    treatment = next((name for name in FACTORS[:0:-1] if factors[name].notna().any()), "drug")
    factors[treatment] = _with_doses(factors[treatment], replicates["dose"].astype("str"))
    keys = factors.apply(lambda cells: cells.str.lower())
    varies = keys.nunique(dropna=False) > 1
    is_treatment = (keys.notna() & (keys != line)).any() & (keys.columns != "genotype")
    if varies["genotype"] and varies.sum() == 1:
        # A wild type that had the same drug as its knockout is not untreated.
        ranks = keys.iloc[0].fillna("").map(lambda key: names.control_rank(names.words(key)))
        return factors.loc[:, varies | (is_treatment & ranks.isna())]
    return factors.loc[:, varies if varies.any() else is_treatment]


def _is_time(cells: pd.Series, days: pd.Series, chosen: set[str]) -> pd.Series:
    """`T3` is an arm if it stands beside another arm or a blank, or shares its day with `T4`."""
    is_plain, is_short = cells.str.fullmatch(_TIME), cells.str.fullmatch(_TIME_OR_ARM)
    keys = cells[is_short].str.lower()
    are_arms = keys.isin(chosen).any() or (keys.groupby(days[is_short]).nunique() > 1).any()
    return is_plain if are_arms or not (is_plain | is_short).all() else is_plain | is_short


def _with_doses(treatments: pd.Series, doses: pd.Series) -> pd.Series:
    """Each dose of a drug is an arm, and a dose of 0 is untreated. So is no dose of no drug."""
    doses = doses.mask(treatments.isna() & doses.isna(), "0")
    keys, is_zero = treatments.str.lower().fillna(""), doses.str.fullmatch(_NO_DOSE)
    has_several = doses.groupby(keys).transform("nunique") > 1
    named = (treatments.fillna("dose") + " " + doses).where(has_several).fillna(treatments)
    return named.mask(has_several & is_zero)


def _is_control(file: InputFile, line: str, values: pd.Series, chosen: set[str]) -> pd.Series:
    keys = values.str.lower().fillna("")
    arms = sorted(set(keys) - {""})
    if chosen.intersection(arms):
        return keys.isin(chosen)
    # `TP53 WT` beside `TP53 KO` is known by the word that it alone has.
    telling = names.own_words(arms) if len(arms) > 1 else [names.words(arm) for arm in arms]
    ranks = {arm: names.control_rank(own) for arm, own in zip(arms, telling, strict=True)}
    ranks |= {arm: r for arm in arms if (r := names.control_rank(names.words(arm))) is not None}
    usual = {arm: rank for arm, rank in ranks.items() if rank is not None}
    best = [arm for arm, rank in usual.items() if rank == min(usual.values())]
    if len(best) == 1 or (not best and values.isna().any()):
        return keys.isin(best or [""])
    raise InputError(
        file.path,
        f"which arm of {line} is the control? Its `{values.name}` is "
        f"{_listed(values.dropna().unique())}. Name the control with the option `control`",
    )


def refuse_unnamed_arms(file: InputFile, replicates: pd.DataFrame, has_sheet: bool) -> None:
    """Arms that show only in the samples' names would be averaged."""
    unnamed = replicates[replicates["condition"].isna() & ~replicates["names_arms"]]
    for _, own in unnamed.groupby(unnamed["line_label"].str.lower()):
        parsed = names.parse_names(own["sample"])
        sizes = parsed["arm"].str.lower().value_counts()
        # A sheet that gives them screens or references of their own says why the names differ.
        is_explained = own["screen"].notna().any() or own["reference"].nunique() > 1
        are_sets = not has_sheet and len(sizes) > 1 and sizes.min() > 1
        is_suspect = are_sets or names.repeats_replicates(parsed)
        if names.names_a_control(parsed) or (is_suspect and not is_explained):
            examples = own["sample"][~parsed["arm"].str.lower().duplicated()]
            sheet = "the sheet" if has_sheet else "a sheet, which `oncomart init` drafts"
            raise InputError(
                file.path,
                f"the columns {_listed(examples[:3])} look like different arms, which must not be "
                f"averaged. Give each sample's `condition` in {sheet}. If they are repeats of "
                "one untreated screen, write `untreated` for all",
            )


def _listed(texts: Sequence[str]) -> str:
    *others, last = map(repr, texts)
    return f"{', '.join(others)} and {last}" if others else last
