"""A script with fixed names, which reads and writes by the library that LIBRARY names."""
import os

import numpy as np

library = os.environ.get("LIBRARY", "PIL")
if library == "PIL":
    from PIL import Image
    img = np.array(Image.open("lena.png"))
    save = lambda name, a: Image.fromarray(a).save(name)
elif library == "cv2":
    from cv2 import imread, imwrite as save
    img = imread("lena.png")
elif library == "imageio":
    import imageio
    img, save = imageio.imread("lena.png"), imageio.imwrite
elif library == "skimage":
    from skimage import io
    img, save = io.imread("lena.png"), io.imsave
else:
    import matplotlib.pyplot as plt
    from PIL import Image
    img = np.round(255 * plt.imread("lena.png")).astype(np.uint8)
    plt.imshow(img)
    plt.savefig("plot.png")
    save = lambda name, a: Image.fromarray(a).save(name)

rng = np.random.default_rng(5)
save("cipher.png", rng.permutation(img.ravel()).reshape(img.shape))
