"""The commented manifest for a folder, and a summary of what went into it."""

import glob
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import yaml

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.recognise.choice import Choice
from oncomart.warehouse.recognise.survey import Found, Survey, is_simulated, survey
from oncomart.warehouse.results import printable
from oncomart.warehouse.roles import ROLES, roles_of
from oncomart.warehouse.sections import SECTIONS

# More files than this in one folder are written as a glob, and cut short in the summary.
_MOST_LISTED = 12
_PLAIN = re.compile(r"\w[\w./*-]*", re.ASCII)
# What YAML would read as a number, a date, a flag or nothing.
_TYPED = re.compile(r"\d.*|null|true|false|yes|no|on|off", re.IGNORECASE)
_EXAMPLES = {"named": "{NAME: FILE}", "list": "[FILE]", "one": "FILE"}


@dataclass(frozen=True)
class Draft:
    text: str
    notes: list[str]
    """Lines for the user: what was found, what was left out, and what each analysis lacks."""
    n_files: int
    """How many files the manifest names."""
    is_ready: bool
    """Whether some analysis has all that it requires, in files that its readers accept."""
    sheets: Mapping[str, str]
    """The text of each sample sheet that the manifest names and that is yet to be written."""

    def write_sheets(self, folder: Path) -> None:
        for label, text in self.sheets.items():
            with (folder / label).open("x", encoding="utf-8") as file:
                file.write(text)


def draft_manifest(folder: Path, name: str | None = None) -> Draft:
    """Nothing is written. A section that lacks something required is there as a comment."""
    if not folder.is_dir():
        raise InputError(folder, "there is no such folder. Name the one that holds the files")
    seen = survey(folder)
    choice = Choice(seen.found)
    needs = {section: _needs(section, choice) for section in SECTIONS}
    used = [file for chosen in choice.files.values() for file in chosen]
    lines = [
        "# Written by `oncomart init`. Paths start at this file's folder.",
        f"name: {_scalar(name or folder.resolve().name or 'release')}",
    ]
    if any(is_simulated(folder, file.label) for file in used):
        lines.append("simulated: true")
    lines += [line for role in _roles("") for line in _entry(folder, role, choice)]
    for section in SECTIONS:
        lines += ["", *_section(folder, section, choice, needs[section])]
    is_faulty = any(f.problem and not needs.get(f.role.partition(".")[0]) for f in used)
    notes = [*_file_notes(seen, choice), *_analysis_notes(choice, needs)]
    return Draft(
        text="\n".join(lines) + "\n",
        notes=[printable(note) for note in notes],
        n_files=len(used),
        is_ready=not is_faulty and not all(needs.values()),
        sheets=seen.sheets,
    )


def _roles(section: str) -> list[str]:
    return [role.key for role in roles_of(section)]


def _needs(section: str, choice: Choice) -> list[str]:
    """What keeps the section's analysis from running."""
    absent = [r for r in _roles(section) if ROLES[r].is_required and r not in choice.files]
    absent = [r for r in absent if ROLES[r].instead not in choice.files]
    if section != "genomes" and "gene_names" not in choice.files:
        absent.append("gene_names")
    needs = [f"{ROLES[role].name}: {ROLES[role].purpose}" for role in absent]
    if section == "genomes" and choice.build is None:
        needs.append("build: GRCh37 or GRCh38, which the files do not settle")
    features = [role for role in roles_of(section) if role.gives_features]
    if features and not any(role.key in choice.files for role in features):
        needs.append(f"features: one of {', '.join(role.name for role in features)}")
    return needs


def _section(folder: Path, section: str, choice: Choice, needs: Sequence[str]) -> list[str]:
    body = [line for role in _roles(section) for line in _entry(folder, role, choice)]
    if section == "genomes":
        subtypes = "# subtypes: [NAME, NAME]  # which to model; by default all"
        body = [f"build: {choice.build or ' # GRCh37 or GRCh38'}", subtypes, *body]
    lines = [f"{section}:", *(f"  {line}" for line in body)]
    title = f"# {SECTIONS[section]}"
    if not needs:
        return [title, *lines]
    wanted = ", ".join(need.partition(":")[0] for need in needs)
    advice = f"{title}. To run it, supply {wanted}, and remove the first `# ` from each line below."
    return [advice, *(f"# {line}" for line in lines)]


def _entry(folder: Path, role: str, choice: Choice) -> list[str]:
    key, spec, chosen = ROLES[role].name, ROLES[role], choice.files.get(role)
    if not chosen:
        example = "[{path: FILE, group: NAME}]" if spec.required_options else _EXAMPLES[spec.shape]
        return [f"# {key}: {example}  # {ROLES[role].purpose}"]
    if spec.shape == "one":
        return [f"{key}: {_file(chosen[0])}  # {chosen[0].signature.what}"]
    is_many = spec.shape == "list" and len(chosen) > _MOST_LISTED
    if role == "genomes.mutations" or (is_many and not any(file.options for file in chosen)):
        return [f"{key}:", *(f"  - {_path(path)}" for path in _with_globs(folder, chosen))]
    marks = [f"{_scalar(file.key)}:" if spec.shape == "named" else "-" for file in chosen]
    pairs = zip(marks, chosen, strict=True)
    return [f"{key}:", *(f"  {mark} {_file(f)}  # {f.signature.what}" for mark, f in pairs)]


def _with_globs(folder: Path, chosen: Sequence[Found]) -> Iterator[str]:
    """A glob stands for a folder's files only if it matches just them."""
    by_folder = defaultdict(list)
    for file in chosen:
        by_folder[PurePosixPath(file.label).parent].append(file.label)
    for parent, labels in by_folder.items():
        suffixes = PurePosixPath(labels[0]).suffixes
        endings = ("".join(suffixes[at:]) for at in range(len(suffixes)))
        ending = next((end for end in endings if all(x.endswith(end) for x in labels)), "")
        pattern = str(PurePosixPath(glob.escape(str(parent)), f"*{glob.escape(ending)}"))
        is_exact = set(glob.glob(pattern, root_dir=folder)) == set(labels)  # noqa: PTH207
        yield from [pattern] if ending and is_exact and len(labels) > _MOST_LISTED else labels


def _file(file: Found) -> str:
    if not file.options:
        return _path(file.label)
    options = [
        f"{name}: {_scalar(v) if isinstance(v, str) else '[' + ', '.join(map(_scalar, v)) + ']'}"
        for name, v in file.options.items()
    ]
    return f"{{path: {_path(file.label)}, {', '.join(options)}}}"


def _path(label: str) -> str:
    # A leading tilde would stand for a home folder.
    return _scalar(f"./{label}" if label.startswith("~") else label)


def _scalar(text: str) -> str:
    if _PLAIN.fullmatch(text) and not _TYPED.fullmatch(text):
        return text
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=2**31).strip()


def _file_notes(seen: Survey, choice: Choice) -> Iterator[str]:
    used = {
        role: ", ".join(file.label for file in chosen[:3])
        + (f" and {len(chosen) - 3:,} more" if len(chosen) > 3 else "")
        for role in ROLES
        if (chosen := choice.files.get(role))
    }
    if choice.build:
        calls = choice.files.get("genomes.mutations", [])
        doubt = ", as the annotation is. The calls state no build: check that it is theirs too"
        is_assumed = calls and not any(file.build for file in calls)
        used["genomes.build"] = choice.build + (doubt if is_assumed else "")
    faults = {f.label: f.problem for fs in choice.files.values() for f in fs if f.problem}
    yield from _listing("Recognised", used, len(used))
    yield from _listing("In the manifest, but to be mended first", faults)
    yield from _listing("Passed over", choice.passed_over)
    yield from _listing("Not needed", seen.unused)
    yield from _listing("Could not be read", seen.unreadable)
    yield from _listing("Not recognised", dict.fromkeys(seen.unrecognised, ""))


def _listing(title: str, items: Mapping[str, str], most: int = 3 * _MOST_LISTED) -> Iterator[str]:
    if items:
        yield f"{title}:"
        for label, remark in list(items.items())[:most]:
            yield f"  {label}: {remark}" if remark else f"  {label}"
        if len(items) > most:
            yield f"  and {len(items) - most:,} more"


def _analysis_notes(choice: Choice, needs: Mapping[str, Sequence[str]]) -> Iterator[str]:
    for section in SECTIONS:
        title = f"{SECTIONS[section]} ({section})"
        if needs[section]:
            yield f"{title} cannot run yet. It lacks:"
            yield from (f"  {need}" for need in needs[section])
            continue
        absent = [role for role in _roles(section) if role not in {*choice.files, *choice.covered}]
        yield f"{title} can run." + (" It could also use:" if absent else "")
        yield from (f"  {ROLES[role].name}: {ROLES[role].purpose}" for role in absent)
