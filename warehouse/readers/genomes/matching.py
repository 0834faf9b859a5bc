"""Which sample of the sheet each tumour of a file is. Two tumours are never taken for one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import PurePosixPath

from oncomart.warehouse.errors import InputError, InputErrors
from oncomart.warehouse.readers.genomes.calls import Tumour
from oncomart.warehouse.readers.genomes.samples import BARCODE, sample_name
from oncomart.warehouse.readers.genomes.vcf_samples import endings

_CALLERS = re.compile(
    "mutect|strelka|muse|varscan|vardict|caveman|pindel|sniper|radia|sage|dragen|freebayes|lofreq"
    "|lancet|octopus|deepsomatic|tnscope|svaba|platypus|consensus"
)
# Words of a path that tell files of one tumour apart, and never two tumours.
_ROUTINE = re.compile(
    rf"(somatic|cgp)?({_CALLERS.pattern})\d?|somatic|(snv|snp|mnv|indel|sub|variant|call|result)s?"
    r"|vcf|maf|b?gz|zip|txt|tsv|csv|chr(\d+|x|y|mt?)|filtered|pass(ed)?|flagged|hard|hc|final|all"
    r"|ann(ot(ated)?)?|vep|snpeff|norm(ali[sz]ed)?|sorted|muts|mutations|calling|annotation"
)
# Words that tell one patient's tumours apart.
_SPECIMEN = re.compile(
    r"(primary|relapsed?|recurren(ce|t)|met(s|astasis|astatic)?|diagnosis|dx|baseline|progression"
    r"|(pre|post)(treatment|tx)?|pdx|xenograft|organoid)\d*|(tumou?r|region|biopsy|t|r)\d+"
)
FILE_FAULTS = {
    "raw": "holds a caller's raw output. Use the filtered file (for Mutect2, FilterMutectCalls')",
    "germline": "is from a germline caller. Use somatic calls",
    "structural": "holds structural variants. Use calls of substitutions and indels",
}
_MOST_PROBLEMS = 20
# A patient's barcode has this many characters, and a tumour's three more.
_PATIENT, _TUMOUR = 12, 15


@dataclass(frozen=True)
class Advice:
    """What a user can do about a doubtful match. A manifest and `classify` offer different ways."""

    name_it: str
    part_them: str
    name_the_normal: str
    overrule_the_caller: str


FOR_A_MANIFEST = Advice(
    name_it="Give the file the option `sample`",
    part_them="List each in the sheet, or give each file the option `sample`",
    name_the_normal="Give the file the option `normal: {}`, or `normal: none` if all are tumours",
    overrule_the_caller=", or set `caller: other` if it is filtered otherwise",
)
FOR_CLASSIFY = Advice(
    name_it="Classify the file alone, with --sample",
    part_them="Classify each file alone. If they are one tumour, name it with --sample",
    name_the_normal="Add --normal {}, or --normal none if all are tumours",
    overrule_the_caller="",
)


class Sheet:
    """The listed samples, each with its donor if the sheet gives one."""

    def __init__(self, donors: Mapping[str, str | None]) -> None:
        self.donors = donors
        self.barcodes: dict[str, list[str]] = defaultdict(list)
        for sample in filter(BARCODE.fullmatch, donors):
            self.barcodes[_dashed(sample)[:_PATIENT]].append(sample)

    def called(self, name: str) -> list[str]:
        """The sample of a name, or those whose TCGA barcode is a longer or shorter form of it."""
        if (name := sample_name(name)) in self.donors:
            return [name]
        if not BARCODE.fullmatch(name):
            return []
        code = _dashed(name)
        known = self.barcodes.get(code[:_PATIENT], [])
        # Sample types from 10 are normals, for which a patient's barcode does not stand.
        if shorter := [s for s in known if code.startswith(_dashed(s)) and not _is_normal(code)]:
            return [max(shorter, key=len)]
        return [s for s in known if _dashed(s).startswith(code) and not _is_normal(s)]

    def in_path(self, path: str) -> list[str]:
        """The samples that a path names best: at the start of the file's name, as a folder..."""
        *folders, name = PurePosixPath(path).parts or ("",)
        closeness: dict[str, int] = {}
        for part in (*folders, name):
            for phrase in _phrases(part):
                ranks = [
                    part is name and name.startswith(f"{phrase}."),
                    phrase == part,
                    part is name,
                ]
                for sample in self.called(phrase):
                    closeness[sample] = min([*ranks, True].index(True), closeness.get(sample, 3))
        # S1_relapse.vcf belongs to S1_relapse, not to S1, when the sheet lists both.
        longest = [s for s in closeness if not any(s != o and s in o for o in closeness)]
        best = min((closeness[sample] for sample in longest), default=0)
        return sorted(sample for sample in longest if closeness[sample] == best)

    def candidates(self, tumour: Tumour) -> list[str]:
        if tumour.named_by == "nothing":
            return []
        if tumour.named_by == "path" and (found := self.in_path(tumour.file)):
            return found
        if found := next(filter(None, map(self.called, tumour.names)), []):
            return found
        # nf-core/sarek's PATIENT_SAMPLE, where the sheet's donor or the path bears it out.
        name, phrases = tumour.names[0], _phrases(tumour.file.replace(tumour.names[0], "/"))
        listed = [sample for sample in endings(name)[1:] if sample in self.donors]
        return [s for s in listed if f"{self.donors[s]}_{s}" == name or s in phrases][:1]


def match_samples(
    tumours: Sequence[Tumour],
    donors: Mapping[str, str | None],
    has_sheet: bool = True,
    advice: Advice = FOR_A_MANIFEST,
) -> list[str | None]:
    """Each tumour's sample, if it is listed. Raises where that cannot be told.

    Without a sheet, `donors` are the files' `own_samples`, and nobody has vouched for the names.
    """
    sheet, problems = Sheet(donors), []
    in_file: dict[int, list[Tumour]] = defaultdict(list)
    for tumour in tumours:
        in_file[tumour.file_index].append(tumour)
    found = [sheet.candidates(tumour) for tumour in tumours]
    # A lone tumour whose name is not listed may be listed under the name of its file.
    for at, tumour in enumerate(tumours):
        if not found[at] and len(in_file[tumour.file_index]) == 1 and tumour.named_by == "file":
            stem = re.sub(r"\.vcf(\.\w+)?$", "", PurePosixPath(tumour.file).name, flags=re.I)
            found[at] = [stem] if stem in donors else []
    by_sample: dict[str, list[Tumour]] = defaultdict(list)
    for tumour, samples in zip(tumours, found, strict=True):
        for sample in samples[:1]:
            by_sample[sample].append(tumour)
        if len(samples) > 1 and not tumour.fault:
            what = "the file does not name its tumour, and its path"
            what = what if tumour.named_by == "path" else f'the name "{tumour.names[0]}"'
            problem = f'{what} fits both "{samples[0]}" and "{samples[1]}". {advice.name_it}.'
            problems.append(InputError(tumour.file, problem))
    matched = [samples[0] if samples else None for samples in found]
    lone = {index for index, own in in_file.items() if len(own) == 1}
    for sample, own in by_sample.items():
        problems += _mixtures(sample, own, advice, lone, has_sheet)
    problems += _unnamed_normals(tumours, matched, advice)
    if problems and not has_sheet:
        raise InputErrors(problems[:_MOST_PROBLEMS])
    if tumours and not by_sample:
        problem = (
            f'no sample of the calls (such as "{_shown(tumours[0])}") is in the sample sheet '
            f'(which has "{min(donors)}"). Use the same names in both, or the option `sample`.'
        )
        raise InputError(tumours[0].file, problem)
    if not problems:
        problems += _overlooked(tumours, matched, donors.keys() - by_sample.keys(), lone)
    if problems:
        raise InputErrors(problems[:_MOST_PROBLEMS])
    return matched


def own_samples(tumours: Sequence[Tumour]) -> dict[str, str | None]:
    """A sheet for files that come without one. A path names its tumour without routine words."""
    donors: dict[str, str | None] = {}
    for tumour in sorted(tumours, key=lambda tumour: tumour.named_by != "path"):
        if tumour.named_by == "path":
            names = (_without_routine_end(part) for part in PurePosixPath(tumour.file).parts[::-1])
            donors[next(filter(None, names), PurePosixPath(tumour.file).name)] = None
        elif tumour.named_by != "nothing" and not tumour.may_be_normal:
            name = sample_name(tumour.names[0])
            rest = _phrases(tumour.file.replace(name, "/"))
            if not any(end in donors and end in rest for end in endings(name)[1:]):
                donors[name] = None
    return donors


def _without_routine_end(part: str) -> str:
    words = re.split(r"(?=[._ -])", part.partition("_vs_")[0])
    while words and _ROUTINE.fullmatch(words[-1].lstrip("._ -").lower() or "all"):
        words.pop()
    return "".join(words)


def _mixtures(
    sample: str, own: Sequence[Tumour], advice: Advice, lone: set[int], has_sheet: bool
) -> Iterator[InputError]:
    usable = [tumour for tumour in own if not tumour.fault]
    if not usable:
        problem = f'the only file of sample "{sample}" {FILE_FAULTS[own[0].fault or ""]}'
        yield InputError(own[0].file, f"{problem}{advice.overrule_the_caller}.")
    for one, other in combinations(usable, 2):
        # Two cohorts' tables may share a listed sample, as when two centres called it.
        are_lone = {one.file_index, other.file_index} <= lone
        are_namesakes = (are_lone or not has_sheet) and _are_namesakes(
            sample, one, other, has_sheet
        )
        if are_namesakes or _are_two(sample, one, other):
            shown = [
                f'"{t.names[0]}" of {t.file}' if t.named_by == "file" else t.file
                for t in (one, other)
            ]
            yield InputError(
                other.file,
                f'{shown[0]} and {shown[1]} would both be taken for sample "{sample}", but may be '
                f"two tumours. {advice.part_them}.",
            )
            return


def _are_two(sample: str, one: Tumour, other: Tumour) -> bool:
    pair = (one, other)
    if one.named_by == other.named_by == "option":
        return False
    texts = [t.file if t.named_by == "path" else t.names[0] for t in pair]
    codes = {_dashed(found[0])[:_TUMOUR] for text in texts if (found := BARCODE.search(text))}
    if len({code for code in codes if len(code) == _TUMOUR}) > 1:
        return True
    names = {sample_name(t.names[0]) for t in pair if t.named_by == "file"}
    if len(names) == 2:
        is_one_barcode = all(map(BARCODE.fullmatch, names))
        if not is_one_barcode and (sample not in names or one.file_index == other.file_index):
            return True
    differing = _differing_words(sample, one, other)
    if any(map(_SPECIMEN.fullmatch, differing)):
        return True
    if one.named_by != "path" or other.named_by != "path":
        # Where one file names the sample itself, only the other's own name can raise a doubt.
        own = " ".join(PurePosixPath(t.file).name.lower() for t in pair if t.named_by == "path")
        differing = [word for word in differing if word in _phrases(own)]
    return bool(differing) and _call_the_same(one, other)


def _are_namesakes(sample: str, one: Tumour, other: Tumour, has_sheet: bool) -> bool:
    """Whether two files share only a name, which a pipeline may give to every patient's tumour."""
    if {one.named_by, other.named_by} != {"file"} or BARCODE.fullmatch(sample):
        return False
    if not _differing_words(sample, one, other):
        return False
    is_in_both_paths = all(sample in _phrases(tumour.file) for tumour in (one, other))
    if has_sheet:
        return not is_in_both_paths and _call_the_same(one, other)
    return not is_in_both_paths or _call_the_same(one, other)


def _differing_words(sample: str, one: Tumour, other: Tumour) -> list[str]:
    """The words that only one of the two paths has, and that are not routine."""
    # The normal of TUMOUR_vs_NORMAL is no part of the tumour's name.
    paths = (re.sub(r"_vs_[^/.]*", "", t.file).replace(sample, "/").lower() for t in (one, other))
    words = [set(re.findall(r"[^/._ -]+", path)) for path in paths]
    return [word for word in words[0] ^ words[1] if not _ROUTINE.fullmatch(word)]


def _call_the_same(one: Tumour, other: Tumour) -> bool:
    """One caller does not call one kind of mutation twice in one tumour."""
    pair = (one, other)
    callers = [(t.caller or "".join(_CALLERS.findall(t.file.lower())[:1])).lower() for t in pair]
    is_two_callers = all(callers) and callers[0][:4] != callers[1][:4]
    is_one_kind = (one.has_substitutions and other.has_substitutions) or (
        one.has_indels and other.has_indels
    )
    return is_one_kind and not is_two_callers


def _unnamed_normals(
    tumours: Sequence[Tumour], matched: list[str | None], advice: Advice
) -> Iterator[InputError]:
    used = {t.file_index for t, sample in zip(tumours, matched, strict=True) if sample}
    for tumour, sample in zip(tumours, matched, strict=True):
        is_open = tumour.file_index in used or not used
        if tumour.may_be_normal and is_open and not sample and not tumour.fault:
            used.discard(tumour.file_index)
            yield InputError(
                tumour.file,
                f'which column is the normal? "{tumour.sample_label}" is not a listed sample, and '
                "shares most of its calls with other columns. "
                f"{advice.name_the_normal.format(tumour.sample_label)}.",
            )


def _overlooked(
    tumours: Sequence[Tumour], matched: list[str | None], without_file: set[str], lone: set[int]
) -> Iterator[InputError]:
    """Listed samples that got no calls, although a name or a path that is much like theirs has."""
    by_whole = {_loose(sample): sample for sample in sorted(without_file)}
    by_part = {_loose(part): sample for sample in sorted(without_file) for part in _phrases(sample)}
    for tumour, sample in zip(tumours, matched, strict=True) if without_file else ():
        if tumour.fault or tumour.named_by == "nothing":
            continue
        path = re.sub(r"_vs_[^/.]*", "", tumour.file) if sample else tumour.file
        in_path = _phrases(path) if tumour.file_index in lone else []
        if sample:
            # A file that is named after one sample, and holds another.
            is_own = tumour.named_by != "file" or sample in in_path
            stem = PurePosixPath(path).name.partition(".")[0]
            alike = [] if is_own or not in_path or stem not in without_file else [stem]
        else:
            name = tumour.names[0] if tumour.named_by != "path" else ""
            keys = map(_loose, [*_phrases(name), *in_path])
            alike = [by_whole[key] for key in keys if key in by_whole]
            alike += [by_part[_loose(name)]] if _loose(name) in by_part else []
        if alike:
            yield InputError(
                tumour.file,
                f'sample "{alike[0]}" would have no calls, while this file\'s "{_shown(tumour)}" '
                "may be that tumour. Use the same name in the sample sheet, or give the file the "
                "option `sample`. If it is another tumour, remove the sample from the sheet.",
            )


def _phrases(text: str) -> list[str]:
    """Every run of whole words, so that S1 is not found in S10.vcf."""
    words = [[word.span() for word in re.finditer(r"[^._ -]+", part)] for part in text.split("/")]
    return [
        part[start:end]
        for part, spans in zip(text.split("/"), words, strict=True)
        for at, (start, _) in enumerate(spans)
        for _, end in spans[at:]
    ]


def _loose(name: str) -> str:
    """Without case, punctuation and leading zeros; of a TCGA barcode, the tumour's part."""
    name = name[:_TUMOUR] if BARCODE.fullmatch(name) else name
    return " ".join(word.lstrip("0") for word in re.findall(r"\d+|[^\W\d_]+", name.casefold()))


def _dashed(barcode: str) -> str:
    return re.sub("[._]", "-", barcode.upper())


def _is_normal(barcode: str) -> bool:
    return barcode[_PATIENT + 1 : _PATIENT + 2] == "1"


def _shown(tumour: Tumour) -> str:
    return tumour.file if tumour.named_by == "path" else tumour.names[0]
