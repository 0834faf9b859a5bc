"""A model as the bytes of a NumPy archive of plain arrays, which loads without pickle."""

import io
from dataclasses import fields
from typing import Any

import numpy as np

from oncomart.ml.subtypes.experts import Expert
from oncomart.ml.subtypes.logistic import Weights
from oncomart.ml.subtypes.novelty import Range
from oncomart.ml.subtypes.tumour_model import HeldOut, Model, Scorer

PARTS: dict[str, Any] = {
    "scorers": Scorer,
    "heads": Weights,
    "experts": Expert,
    "ranges": Range,
    "held_out": HeldOut,
}


def to_bytes(model: Model) -> bytes:
    arrays: dict[str, Any] = {
        f.name: getattr(model, f.name) for f in fields(model) if f.name not in PARTS
    }
    for kind in PARTS:
        for name, part in getattr(model, kind).items():
            arrays |= {f"{kind}/{name}/{key}": value for key, value in vars(part).items()}
    with io.BytesIO() as stream:
        np.savez(stream, allow_pickle=False, **arrays)
        return stream.getvalue()


def from_bytes(stored: bytes) -> Model:
    with np.load(io.BytesIO(stored), allow_pickle=False) as arrays:
        parts: dict[str, Any] = {kind: {} for kind in PARTS}
        for kind, name in dict.fromkeys(tuple(key.split("/")[:2]) for key in arrays if "/" in key):
            values = (arrays[f"{kind}/{name}/{field.name}"] for field in fields(PARTS[kind]))
            parts[kind][name] = PARTS[kind](*values)
        return Model(**{key: arrays[key] for key in arrays if "/" not in key}, **parts)
