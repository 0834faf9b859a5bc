"""Tells the build of a file's positions, and moves those of the other build by a chain."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.builds import BUILDS
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genomes.assembly import build_of, chromosome_named, lengths
from oncomart.warehouse.readers.genomes.liftover import CHAINS, OTHER, load_chain

_BUILD_WORD = re.compile(r"(?<![a-z0-9])(grch3[78]|hg19|hg38)(?![0-9])")
# A segment's end often lies in a gap, such as a telomere. These steps lead inwards from it.
_STEPS = (0, *(100 * 4**power for power in range(10)))
# Between the builds a stretch changes its length by less than this share, or is not one stretch.
_MAX_STRETCH = 0.5

Place = tuple[str, int, str]


def chromosomes(contigs: pa.ChunkedArray) -> pa.Array:
    """Each contig's chromosome. It is NULL for other contigs, and for the mitochondrion."""
    encoded = contigs.combine_chunks().dictionary_encode()
    names = [chromosome_named(name) for name in encoded.dictionary.to_pylist()]
    nuclear = [None if name == "MT" else name for name in names]
    return pa.array(nuclear, pa.string()).take(encoded.indices)


def stated_build(file: InputFile, contigs: Mapping[str, int] | None = None) -> str | None:
    """The build that the option gives, or a header's lengths of `contigs`."""
    given = file.options.get("file_build")
    known = {chromosome_named(name): length for name, length in (contigs or {}).items()}
    known = {chrom: length for chrom, length in known.items() if chrom not in (None, "MT")}
    if known:
        fitting = [b for b in OTHER if all(lengths(b)[str(c)] == n for c, n in known.items())]
        if not fitting or given not in (None, fitting[0]):
            wanted = given or "GRCh37 or GRCh38"
            raise InputError(file.path, f"its header's chromosomes are not those of {wanted}.")
        given = fitting[0]
    if given:
        _require_chain(file, given, "it is")
    return given


def build_of_places(file: InputFile, places: pa.Table, stated: str | None) -> str:
    """The build of rows with `chrom`, `position` and `line`. The other one needs a chain."""
    ours = build_of(file)
    past = {build: _past_the_end(places, build) for build in OTHER}
    fitting = [build for build in ([stated] if stated else [ours, OTHER[ours]]) if not past[build]]
    if not fitting:
        build = stated or ours
        row = past[build][0]
        raise InputError(
            file.path,
            f"position {row['position']:,} is past the end of chromosome {row['chrom']} in "
            f"{build}. Is the file of another build, or is a column mistaken?",
            row["line"],
        )
    if len(fitting) == 1 or not len(places):
        _require_chain(file, fitting[0], "its positions are")
        return fitting[0]
    named = {BUILDS[word] for word in _BUILD_WORD.findall(file.path.name.lower())}
    if len(named) == 1:
        _require_chain(file, build := named.pop(), "by its name it is")
        return build
    if "chain" not in file.options or "likely_build" in file.options:
        return str(file.options.get("likely_build", ours))
    raise InputError(
        file.path,
        "the file states no build, and its positions fit both GRCh37 and GRCh38. With "
        f"`genomes.chain`, give it the option `build`: {{path: {file.label}, build: {ours}}}.",
    )


def chromosome_ends(chroms: pa.ChunkedArray, build: str) -> np.ndarray:
    known = lengths(build)
    return np.array(list(known.values()))[pc.index_in(chroms, pa.array(known)).to_numpy()]


class Lifter:
    """Moves 1-based positions to the release's build."""

    def __init__(self, file: InputFile) -> None:
        self.chain = load_chain(file.options["chain"])
        # The segments of an array share few ends.
        self.place = cache(self._place)

    def _place(self, chrom: str, position: int) -> Place | None:
        found = self.chain.query(chrom, position)
        if len(found) != 1 or not (placed := chromosome_named(found[0][0])):
            return None
        return placed, found[0][1], found[0][2]

    def stretch(self, chrom: str, first: int, last: int) -> tuple[int, int] | None:
        """The ends of a segment, or the nearest points inside it that stay together."""
        firsts = list(self._inwards(chrom, first, 1, last - first))
        lasts = list(self._inwards(chrom, last, -1, last - first))
        pairs = [(one, other) for one in firsts for other in lasts]
        # The pair that gives up least of the segment comes first.
        for (start, new_start), (end, new_end) in sorted(pairs, key=lambda p: p[0][0] - p[1][0]):
            if abs(abs(new_end - new_start) - (end - start)) <= _MAX_STRETCH * (end - start):
                return min(new_start, new_end), max(new_start, new_end)
        return None

    def _inwards(self, chrom: str, end: int, sign: int, length: int) -> Iterator[tuple[int, int]]:
        """The first few points near an end that stay on the chromosome, before and after."""
        n_found = 0
        for step in _STEPS:
            if 2 * step > length or n_found == 2:
                return
            placed = self.place(chrom, end + sign * step)
            if placed and placed[0] == chrom:
                n_found += 1
                yield end + sign * step, placed[1]


def require_most_lifted(file: InputFile, is_lifted: np.ndarray) -> None:
    """UCSC's chains place over 95% of real breakpoints."""
    if (~is_lifted).sum() > max(is_lifted.sum(), 20):
        raise InputError(
            file.path,
            f"the chain places only {is_lifted.sum():,} of its {len(is_lifted):,} rows. Is it a "
            f"whole chain, and is the file of {OTHER[build_of(file)]}?",
        )


def _past_the_end(places: pa.Table, build: str) -> list[dict]:
    is_past = places["position"].to_numpy() > chromosome_ends(places["chrom"], build)
    return list(places.filter(is_past).slice(0, 1).to_pylist())


def _require_chain(file: InputFile, build: str, sign: str) -> None:
    ours = build_of(file)
    if build != ours and "chain" not in file.options:
        raise InputError(
            file.path,
            f"{sign} of build {build}, but the release is of {ours}. Convert it by giving "
            f"{CHAINS[ours]} as `genomes.chain`, or as `--chain` in `classify`.",
        )
