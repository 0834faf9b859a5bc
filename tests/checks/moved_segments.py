"""Cohorts in which no place is selected, made by moving a real cohort's copy number at random."""

import numpy as np
import pandas as pd

from oncomart.ml.alterations.focal import MIN_AMPLITUDE, stacked_events

# An event ends this near to a centromere if it ends at it, since a centromere has no probes.
CENTROMERE_REACH = 5_000_000


def rotated(segments, random, within_chromosomes):
    """Each tumour's profile, turned by a random distance round the genome or each chromosome."""
    chrom, names = pd.factorize(segments.chrom)
    low = segments.start_pos.groupby(chrom).min().to_numpy(np.int64)
    spans = segments.end_pos.groupby(chrom).max().to_numpy() - low
    offsets, tumour = np.cumsum([0, *spans]), segments.tumour.to_numpy()
    start = segments.start_pos.to_numpy() - low[chrom]
    if within_chromosomes:
        turns = random.integers(spans, size=(tumour.max() + 1, len(spans)))
        start = (start + turns[tumour, chrom]) % spans[chrom]
    else:
        turns = random.integers(offsets[-1], size=tumour.max() + 1)
        start = (start + offsets[chrom] + turns[tumour]) % offsets[-1]
        chrom = np.searchsorted(offsets, start, "right") - 1
        start -= offsets[chrom]
    rest = segments.assign(chrom=chrom, start=start, length=segments.end_pos - segments.start_pos)
    pieces = []
    while len(rest):
        length = np.minimum(rest.length, spans[rest.chrom] - rest.start)
        start_pos = rest.start + low[rest.chrom]
        pieces.append(rest.assign(start_pos=start_pos, end_pos=start_pos + length))
        after = (rest.chrom + (not within_chromosomes)) % len(spans)
        rest = rest.assign(chrom=after, start=0, length=rest.length - length).query("length > 0")
    found = pd.concat(pieces).sort_values(["chrom", "tumour", "start_pos"])
    return found.assign(chrom=pd.Categorical.from_codes(found.chrom, names))


def scattered(segments, arms, random):
    """Each event moved on its own, keeping its tumour, its length, its height and its kind.

    An event that runs to a telomere goes to any telomere, and any other event goes anywhere. Events
    of whole arms or chromosomes stay where they are.
    """
    segments = segments.sort_values(["chrom", "tumour", "start_pos"])
    chrom, names = pd.factorize(segments.chrom)
    low = segments.start_pos.groupby(chrom).min().to_numpy(np.int64)
    high = segments.end_pos.groupby(chrom).max().to_numpy(np.int64)
    events = _events(segments, chrom)
    centromere = arms.groupby("chrom").start_pos.max()[list(names)].to_numpy()[events.chrom]
    is_whole = (events.is_first | (abs(events.start - centromere) < CENTROMERE_REACH)) & (
        events.is_last | (abs(events.end - centromere) < CENTROMERE_REACH)
    )
    is_terminal = events.is_first | events.is_last
    stays = is_whole & is_terminal
    length = (events.end - events.start).to_numpy()
    room = np.maximum(high - low - length[:, None] + 1, 0)
    chances = np.where(is_terminal.to_numpy()[:, None], room > 0, room).cumsum(axis=1)
    to = (chances > random.integers(chances[:, -1])[:, None]).argmax(axis=1)
    share = np.where(is_terminal, random.integers(2, size=len(to)), random.random(len(to)))
    start = low[to] + (share * (high[to] - low[to] - length)).astype(int)
    moved = events.assign(chrom=to, start=start, end=start + length)
    frames = pd.DataFrame({"chrom": range(len(names)), "start": low, "end": high, "height": 0.0})
    frames = frames.merge(segments[["tumour"]].drop_duplicates(), how="cross")
    found = _summed(pd.concat([events[stays], moved[~stays], frames]))
    return found.assign(chrom=pd.Categorical.from_codes(found.chrom, names))


def _events(segments, chrom):
    tumour, found = segments.tumour.to_numpy(), []
    profile = chrom * (tumour.max() + 1) + tumour
    bounded = np.concatenate([[-1], profile, [-1]])
    for sign in (1, -1):
        level = sign * segments.log2_ratio.to_numpy()
        first, last, height = stacked_events(profile, level * (level >= MIN_AMPLITUDE))
        columns = {
            "chrom": chrom[first],
            "tumour": tumour[first],
            "start": segments.start_pos.to_numpy()[first],
            "end": segments.end_pos.to_numpy()[last],
            "height": sign * height,
            "is_first": bounded[first] != profile[first],
            "is_last": bounded[last + 2] != profile[last],
        }
        found.append(pd.DataFrame(columns))
    return pd.concat(found, ignore_index=True)


def _summed(events):
    """The segments that these events add up to."""
    ups = events.assign(start_pos=events.start)
    downs = events.assign(start_pos=events.end, height=-events.height)
    steps = pd.concat([ups, downs]).groupby(["chrom", "tumour", "start_pos"]).height.sum()
    steps = steps.reset_index()
    segments = steps.assign(
        end_pos=steps.start_pos.shift(-1, fill_value=0), log2_ratio=steps.height.cumsum().round(6)
    )
    return segments[segments.end_pos > segments.start_pos]
