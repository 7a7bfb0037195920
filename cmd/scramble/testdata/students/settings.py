"""A function of an array, bytes and a settings object."""
from dataclasses import dataclass

import numpy as np


@dataclass
class Settings:
    rounds: int = 1


def encrypt(array, secret, settings):
    rng = np.random.default_rng(list(secret))
    for _ in range(settings.rounds):
        array = rng.permutation(array) ^ rng.integers(0, 256, array.shape, dtype=np.uint8)
    return array
