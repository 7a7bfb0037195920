"""A script with a menu, which also decrypts."""
import numpy as np
from PIL import Image

if __name__ == "__main__":
    plain = np.array(Image.open(input("picture: ")))
    order = np.random.default_rng(int(input("key: "))).permutation(len(plain))
    encrypted = plain[order] ^ 77
    Image.fromarray(encrypted).save("cipher.png")
    Image.fromarray((encrypted ^ 77)[np.argsort(order)]).save("back.png")
