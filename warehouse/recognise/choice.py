"""Chooses among files that could fill the same role."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from oncomart.warehouse.recognise.signatures import SIGNATURES
from oncomart.warehouse.recognise.survey import Found
from oncomart.warehouse.roles import ROLES

# A folder may hold several studies. A section's other files are those nearest to this one.
_ANCHORS = {"screens": "screens.gene_effect", "genomes": "genomes.samples"}
# These hold the Sanger Institute's screens already, so Project Score would agree with itself.
_WITH_PROJECT_SCORE = re.compile(r"(screen|crispr)[\W_]?gene[\W_]?effect", re.IGNORECASE)
_YEAR = re.compile(r"(?<!\d)20\d\d")


class Choice:
    def __init__(self, found: Sequence[Found]) -> None:
        self.files: dict[str, list[Found]] = {}
        self.passed_over: dict[str, str] = {}
        """The reason for each file that could have served."""
        self.covered: set[str] = set()
        """Roles that need no file, since another holds their data."""
        self.build: str | None = None
        self._offers: dict[str, list[Found]] = defaultdict(list)
        for file in found:
            self._offers[file.role].append(file)
        self._choose_study(found)
        for role in _ANCHORS.values():
            self._choose(role)
        self._choose_calls()
        self._refuse_second_copy_of_project_score()
        for role in ROLES:
            if role not in (*_ANCHORS.values(), "genomes.mutations"):
                self._choose(role)
        self._pair_labels()
        self._check_panels()
        if "gene_names" not in self.files:
            self._pass_over(self.files.pop("gene_notes", []), "notes need `gene_names`")
        elif "screens.read_counts" in self.files and (sets := self._offers["genes.pathways"]):
            self.files["gene_sets"] = sets
        guides = ("screens.guide_lfc", *ROLES["screens.guide_lfc"].needs)
        if not all(role in self.files for role in guides):
            reason = f"guides need all of {', '.join(ROLES[role].name for role in guides)}"
            for role in guides[:2]:
                self._pass_over(self.files.pop(role, []), reason)

    def _pass_over(self, files: Sequence[Found], reason: str) -> None:
        for file in list(files):
            self._offers[file.role].remove(file)
            self.passed_over[file.label] = reason

    def _shared_folders(self, file: Found) -> int:
        anchors = self.files.get(_ANCHORS.get(file.role.partition(".")[0], ""), [])
        if not anchors:
            return 0
        return len(
            {*PurePosixPath(file.label).parents} & {*PurePosixPath(anchors[0].label).parents}
        )

    def _preference(self, file: Found) -> tuple[object, ...]:
        # A larger file is the later release, or the whole of which the other is an excerpt.
        nearness = self._shared_folders(file)
        return (
            bool(file.problem),
            -nearness,
            SIGNATURES.index(file.signature) if file.signature in SIGNATURES else -1,
            -file.size,
            file.label,
        )

    def _choose(self, role: str) -> None:
        ranked = sorted(self._offers[role], key=self._preference)
        if not ranked:
            return
        winners: dict[object, Found] = {}
        for file in ranked:
            winner = winners.setdefault(self._seat(file, ranked[0]), file)
            if winner is not file:
                self.passed_over[file.label] = f"competes for `{role}` with {winner.label}"
        self.files[role] = list(winners.values())

    def _seat(self, file: Found, best: Found) -> object:
        """Files with one seat compete. A role that takes several files has several seats."""
        if ROLES[file.role].shape == "one":
            return None
        if file.role in ("genomes.copy_number", "genomes.fusions", "genomes.structural_variants"):
            # Each tumour's folder has files of the same names. CNVkit writes its segments twice.
            return file.label.replace(".call.cns", ".cns")
        if file.role != "screens.mutations":
            return file.key
        # DepMap's hotspot and damaging matrices go together, and repeat its long file.
        belongs = self._preference(file)[:3] == self._preference(best)[:3]
        return "hotspot" in (file if belongs else best).key.lower()

    def _choose_study(self, found: Sequence[Found]) -> None:
        """A study's files go together. Loose files win if they have calls and the largest sheet."""
        calls, sheets = self._offers["genomes.mutations"], self._offers["genomes.samples"]
        best = min((file for file in calls if file.study), key=self._preference, default=None)
        if best is None:
            return
        sheet = max(sheets, key=lambda file: file.size, default=best)
        if sheet.study is None and not all(file.study for file in calls):
            of_studies = [file for file in found if file.study]
            self._pass_over(of_studies, f"it is of another cohort than {sheet.label}")
        else:
            others = [file for file in found if file.study not in (None, best.study)]
            others += [file for file in (*calls, *sheets) if file.study is None]
            self._pass_over(others, f"it is no part of the study of {best.label}")

    def _check_panels(self) -> None:
        panels = self.files.get("genomes.panels", [])
        is_told = any(file.names_panels for files in self.files.values() for file in files)
        if len(panels) > 1 and not is_told:
            reason = "nothing says which sample had which panel. Give the sheet a column `panel`"
            self._pass_over(self.files.pop("genomes.panels"), reason)

    def _choose_calls(self) -> None:
        calls = self._offers["genomes.mutations"]
        nearest = max(map(self._shared_folders, calls), default=0)
        distant = [file for file in calls if self._shared_folders(file) < nearest]
        self._pass_over(distant, "other calls lie nearer to the sample sheet")
        genomic = [f for role in ROLES if role.startswith("genomes.") for f in self._offers[role]]
        others = [file for file in genomic if file.build]
        nearest = max(map(self._shared_folders, others), default=0)
        near = [file for file in others if self._shared_folders(file) == nearest]
        self.build = _settled_build(calls, near)
        for file in genomic:
            if self.build and file.build not in (None, self.build):
                self._pass_over([file], f"it is of {file.build}, not {self.build}")
        if calls:
            self.files["genomes.mutations"] = calls

    def _refuse_second_copy_of_project_score(self) -> None:
        for primary in self.files.get("screens.gene_effect", []):
            if _WITH_PROJECT_SCORE.match(primary.key):
                offers = self._offers["screens.second_crispr"]
                copies = [file for file in offers if "second" not in file.key.lower()]
                self._pass_over(copies, f"{primary.label} holds the same screens")
                if primary.key.lower().startswith("screen"):
                    self.covered.add("screens.second_crispr")

    def _pair_labels(self) -> None:
        """Two releases of one list: train on the earlier, and test on what the later one added."""
        chosen = self.files.get("genes.labels", [])
        alike = [f for f in self._offers["genes.labels"] if f.signature is chosen[0].signature]
        if len(alike) != 2 or any(file.problem for file in alike) or alike[0].size == alike[1].size:
            return
        years = {file: _YEAR.findall(file.label)[-1:] for file in alike}
        is_dated = all(years.values())
        earlier, later = sorted(alike, key=lambda f: (years[f] if is_dated else [], f.size))
        self.files |= {"genes.labels": [earlier], "genes.later_labels": [later]}
        for file in alike:
            self.passed_over.pop(file.label, None)


def _settled_build(calls: Sequence[Found], others: Sequence[Found]) -> str | None:
    """That of most calls. If they state none, that on which all the other files agree."""
    ranked = Counter(file.build for file in calls if file.build).most_common()
    if ranked:
        return ranked[0][0] if len(ranked) == 1 or ranked[0][1] > ranked[1][1] else None
    builds = {file.build for file in others}
    return builds.pop() if len(builds) == 1 else None
