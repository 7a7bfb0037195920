"""A function of a Pillow image and a key of bytes, with a relative import."""
from PIL import Image

from .streams import stream


def encrypt(image, key):
    data = image.tobytes()
    mixed = bytes(a ^ b for a, b in zip(data, stream(key, len(data))))
    return Image.frombytes(image.mode, image.size, mixed)
