"""What the names of samples and arms say: `HELA_T15A_CTRL` is day 15, replicate A, a control."""

import re
from collections.abc import Sequence

import pandas as pd

# A vehicle comes first: beside untreated cells, it is the closer control of a drug.
_CONTROL_WORDS = (
    re.compile(r"dmso|vehicle|veh|pbs|ethanol|etoh|methanol|water|h2o|saline"),
    re.compile(
        r"untreated|unt|untx|ut|nt|mock|control|ctrl|ctl|con|none|wt|wildtype|parent|parental"
        r"|unsorted|input|bulk|uninfected|normoxia|no(n?treated|drug|dox|treatment)"
    ),
)
_COMPOUND = re.compile(r"\b(wild|un|non?)[-_ ](?=type|treat|drug|dox|sorted|infected)", re.I)
_AMOUNT = re.compile(r"[\d.]+ ?%")
_DAY = re.compile(r"(?<![a-z\d])(?:t|d|day[-_ ]?)(\d+)(?=[a-z]?(?![a-z\d])|r\d|rep)", re.I)
_REPLICATE = re.compile(r"(?i:rep(?:licate)?[-_ ]?(\d+|[a-z])|(?<![a-z])r(\d+))(?![A-Za-z\d])")
# Repeats of an experiment, halves of a library, and what a sequencer adds.
_BOOKKEEPING = re.compile(
    r"(exp(eriment|t)?|screen|batch|run|lane|clone|p|s|l)\d+|(lib|pool|set)\w"
)
_SUFFIX = re.compile(r"[-_. ]*(rep(licate)?|r)?[-_. ]*\d+$|[-_. ]+(rep)?[a-z]$", re.I)
REFERENCE = re.compile(r"plasmid|pdna|library|initial|(?<![a-z])(?:t|d|day)[-_ ]?0(?!\d)", re.I)
PLASMID = re.compile(r"plasmid|pdna", re.I)


def words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", _AMOUNT.sub("", _COMPOUND.sub(r"\1", name.replace("_", " "))))


def own_words(names: Sequence[str]) -> list[list[str]]:
    """Each name's words, less those that all the names have."""
    every = [words(name) for name in names]
    shared = set.intersection(*({word.lower() for word in own} for own in every))
    return [[word for word in own if word.lower() not in shared] for own in every]


def control_rank(own: Sequence[str]) -> int | None:
    """0 for a vehicle and 1 for another usual name of a control arm, if every word is such."""
    ranks = [
        next((at for at, known in enumerate(_CONTROL_WORDS) if known.fullmatch(w.lower())), None)
        for w in own
    ]
    return None if None in ranks or not ranks else min(rank or 0 for rank in ranks)


def parse_names(names: pd.Series) -> pd.DataFrame:
    """The `days`, the `pair` mark and the `arm` that each of one line's sample names shows."""
    parts = [_parse(name) for name in names]
    rows = pd.DataFrame(parts, names.index, ["days", "pair", "rest"])
    return rows.assign(arm=[" ".join(own) for own in own_words(rows["rest"].tolist())])


def _parse(name: str) -> tuple[float, str | None, str]:
    days, marks = float("nan"), []
    # A line such as T24 stands before the day.
    for found in list(_DAY.finditer(name))[-1:]:
        days, name = float(found[1]), f"{name[: found.start()]} {name[found.end() :]}"
    for found in list(_REPLICATE.finditer(name))[-1:]:
        marks, name = [found[1] or found[2]], f"{name[: found.start()]} {name[found.end() :]}"
    rest = words(name)
    for word in reversed(rest.copy()):
        if not marks and (len(word) == 1 or (word.isdigit() and len(word) == 2)):
            marks.append(word)
            rest.remove(word)
    if not marks and rest and (numbered := re.fullmatch(r"(.*?)(\d+)", rest[-1])):
        rest[-1], marks = numbered[1], [numbered[2]]
    rest = [word for word in rest if len(word) > 1 and not _BOOKKEEPING.fullmatch(word.lower())]
    return days, marks[0].upper().lstrip("0") if marks else None, " ".join(rest)


def stems(names: pd.Series) -> pd.Series:
    """Without the replicate's number or letter at the end."""
    return names.str.replace(_SUFFIX, "", regex=True)


def names_a_control(parsed: pd.DataFrame) -> bool:
    """Whether some names say that they are controls, and others say something else."""
    arms = parsed["arm"].str.lower().unique()
    return len(arms) > 1 and any(control_rank([w]) is not None for arm in arms for w in arm.split())


def repeats_replicates(parsed: pd.DataFrame) -> bool:
    """Whether one day and replicate stands under two arms, as `T12A` and `Torin_T12A` do."""
    marks = parsed.assign(arm=parsed["arm"].str.lower()).drop_duplicates(["days", "pair", "arm"])
    return bool(marks.duplicated(["days", "pair"]).any())
