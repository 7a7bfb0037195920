"""Functions of a path, as they are written with OpenCV."""
import cv2
import numpy as np


def mask_like(img, key):
    return np.random.default_rng(key).integers(0, 256, img.shape, dtype=np.uint8)


def returns_tuple(path, key):
    img = cv2.imread(path)
    cv2.imshow("plain", img)
    cv2.waitKey(0)
    mask = mask_like(img, key)
    cv2.imwrite("cipher.png", img ^ mask)
    return key, "cipher.png"


def returns_array(path, key):
    img = cv2.imread(path)
    return img + mask_like(img, key)


def writes(source, target, key):
    img = cv2.imread(source)
    cv2.imwrite(target, img[::-1] ^ mask_like(img, key))


def overwrites(path, key):
    writes(path, path, key)
