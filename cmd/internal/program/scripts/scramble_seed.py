"""Makes a cipher that draws its own key draw the same one each time."""
import contextlib
import os
import random

import numpy as np

SEED = 1

is_seeded = False
is_loading = False
generators = []  # Those that the user's file made as it was loaded, each with its state then.


def install():
    default_rng, urandom = np.random.default_rng, os.urandom

    def seeded_default_rng(seed=None):
        return default_rng(random.getrandbits(128) if seed is None and is_seeded else seed)

    def urandom_unless_loading(size):
        return bytes(random.getrandbits(8) for _ in range(size)) if is_loading else urandom(size)

    np.random.default_rng = seeded_default_rng
    os.urandom = random._urandom = urandom_unless_loading


def begin(seeds):
    global is_seeded
    is_seeded = seeds
    if seeds:
        random.seed(SEED)
        np.random.seed(SEED)
        for generator, state in generators:
            generator.bit_generator.state = state


@contextlib.contextmanager
def loading():
    """A key that a file draws as it is loaded must be the same in the process that decrypts."""
    global is_loading
    is_loading = True
    begin(True)
    try:
        yield
    finally:
        is_loading = False


def remember(names):
    for value in names.values():
        if isinstance(value, np.random.Generator):
            generators.append((value, value.bit_generator.state))
