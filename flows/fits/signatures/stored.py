"""What a release keeps of its fit, so that a new tumour is fitted alike."""

import json
from typing import Any

import numpy as np

from oncomart.ml.signatures.priors import Prior
from oncomart.ml.signatures.tables import Catalogue

FILE = "signatures/priors.json"
Stored = dict[str, tuple[Catalogue, Prior | None]]
"""By assay. There is no prior for an assay that no fitted tumour had."""


def to_bytes(stored: Stored) -> bytes:
    plain = {assay: [vars(own), prior and vars(prior)] for assay, (own, prior) in stored.items()}
    return json.dumps(plain, default=np.ndarray.tolist).encode()


def from_bytes(content: bytes) -> Stored:
    return {
        assay: (_catalogue(**own), _prior(**prior) if prior else None)
        for assay, (own, prior) in json.loads(content).items()
    }


def _catalogue(profiles: list[list[float]], **names: list[str]) -> Catalogue:
    return Catalogue(profiles=np.array(profiles), **names)


def _prior(**fields: Any) -> Prior:
    arrays = {name: np.array(value) for name, value in fields.items() if isinstance(value, list)}
    return Prior(**fields | arrays)
