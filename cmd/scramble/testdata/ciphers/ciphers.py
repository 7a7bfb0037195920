"""Ciphers of many structures, written as students write them: functions from an array to an array."""
import hashlib
import os

import numpy as np

SBOX = np.array([pow(45, value, 257) % 256 for value in range(256)])


def logistic(x, count):
    values = np.empty(count)
    for i in range(count):
        x = 3.99 * x * (1 - x)
        values[i] = x
    return values


def draw(key, size):
    rng = np.random.default_rng(int(key * 2**52))
    return rng.permutation(size), rng.integers(0, 256, size)


def sbox(a, key):
    order, mask = draw(key, a.size)
    print("encrypting", a.shape)
    return (np.cumsum(SBOX[a.ravel()[order] ^ mask]) % 256).reshape(a.shape).astype(float)


def by_turns(a, key):
    order, mask = draw(key, a.size)
    x = a.ravel()[order].astype(int)
    return np.choose(np.arange(a.size) % 3, [255 - x, x ^ mask, (x + mask) % 256]).reshape(a.shape)


def feedback(a, key):
    order, mask = draw(key, a.size)
    table, previous, out = SBOX.tolist(), 7, []
    for x in (a.ravel()[order] ^ mask).tolist():
        previous = table[x ^ previous]
        out.append(previous)
    return np.array(out).reshape(a.shape)


def rounds(a, key):
    order, mask = draw(key, a.size)
    x = a.ravel()
    for _ in range(3):
        x = np.bitwise_xor.accumulate(x[order] ^ mask)
    return x.reshape(a.shape)


def undo_rounds(a, key):
    order, mask = draw(key, a.size)
    x = a.ravel().astype(int)
    for _ in range(3):
        x = (x ^ np.append(0, x[:-1]) ^ mask)[np.argsort(order)]
    return x.reshape(a.shape)


def hill(a, key):
    return (a.reshape(-1, len(key)) @ np.array(key) % 256).reshape(a.shape)


def parity(a, key):
    a = a.copy()
    for axis in (0, 1):
        lines = np.moveaxis(a, axis, 0)
        for i, turn in enumerate((logistic(key, len(lines)) * 1e6).astype(int)):
            lines[i] = np.roll(lines[i], turn if lines[i].sum() % 2 else -turn, axis=0)
    return a


def hashed(a, key):
    digest = hashlib.sha256(a.tobytes()).digest()
    return a ^ draw(key * int.from_bytes(digest[:4], "big") / 2**32, a.size)[1].reshape(a.shape)


def ecb(a, key):
    """A Feistel network of hashes stands in for AES."""
    def encrypt_block(left, right):
        for _ in range(4):
            stream = hashlib.sha256(str(key).encode() + right).digest()
            left, right = right, bytes(x ^ y for x, y in zip(left, stream))
        return left + right

    data = a.tobytes()
    blocks = [encrypt_block(data[i:i + 8], data[i + 8:i + 16]) for i in range(0, len(data), 16)]
    return np.frombuffer(b"".join(blocks), np.uint8).reshape(a.shape)


def fresh(a):
    key = np.random.randint(0, 256, a.shape) ^ np.random.default_rng().integers(0, 256, a.shape)
    return a ^ key, key


def undo_fresh(a, key):
    return a ^ key


def nonce(a, key):
    mask = np.frombuffer(os.urandom(a.size), np.uint8).reshape(a.shape)
    np.save("key.npy", mask)
    return a ^ mask


def undo_nonce(a, key):
    return a ^ np.load("key.npy")


def colour_only(a, key):
    height, width, _ = a.shape
    return a.reshape(-1, 3)[draw(key, height * width)[0]].reshape(a.shape)


def grey_only(a, key):
    height, width = a.shape
    return a.ravel()[draw(key, height * width)[0]].reshape(a.shape)


def greying(a, key):
    return grey_only(a[:, :, 1], key)


def fails_on_black(a, key):
    return hashed(a, key) + 0 // int(a.max())


def asks(a):
    return a ^ int(input("key? "))


def leaves(a):
    os._exit(3)


def overflows(a):
    return a.astype(int) + 300


def same(a):
    return a


def kind_of_key(a, key):
    raise ValueError(repr(key))


# Many files end like this.
picture = np.load("lena.npy")
print(sbox(picture, 0.37))
