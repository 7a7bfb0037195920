"""student.py IN OUT MOVES MASK CHAIN: a cipher as a student writes it with NumPy.

MOVES is pixels, samples or bits. MASK and CHAIN are none, xor or add; MASK may be nonce.
"""
import sys

import numpy as np
from PIL import Image

source, target, moves, mask, chain = sys.argv[1:]
image = np.asarray(Image.open(source))
rng = np.random.default_rng(42)

if moves == "pixels":
    data = rng.permutation(image.reshape(image.shape[0] * image.shape[1], -1)).ravel()
elif moves == "samples":
    data = rng.permutation(image.ravel())
else:
    data = np.packbits(rng.permutation(np.unpackbits(image)))

if mask == "nonce":
    rng = np.random.default_rng()
stream = rng.integers(0, 256, data.size, dtype=np.uint8)
if mask == "add":
    data = data + stream
elif mask != "none":
    data = data ^ stream

if chain == "xor":
    data = np.bitwise_xor.accumulate(data) ^ np.uint8(167)
elif chain == "add":
    data = np.cumsum(data, dtype=np.uint8) + np.uint8(167)

Image.fromarray(data.reshape(image.shape)).save(target, compress_level=1)
