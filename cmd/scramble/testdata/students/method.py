"""A method of a class."""
import numpy as np


class Shuffler:
    def __init__(self, key):
        self.key = key

    def encode(self, img):
        return np.random.default_rng(self.key).permutation(img.ravel()).reshape(img.shape)
