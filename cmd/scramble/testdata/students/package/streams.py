import hashlib


def stream(key, length):
    return hashlib.shake_128(key).digest(length)
