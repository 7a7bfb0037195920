"""Serves calls to a user's cipher. server.go describes the protocol."""
import ast
import inspect
import json
import os
import pickle
import sys

import numpy as np

import scramble_catch as catch
import scramble_load as load
import scramble_seed as seed

NO_KEY, TEXT_KEY, NUMERIC_KEY, BYTES_KEY = range(4)


class Server:
    def __init__(self, folder, file, kind):
        self.folder, self.file, self.is_script = folder, file, kind == "script"
        self.home = os.getcwd()
        self.names = {}  # of the user's file
        self.skipped = None  # why a line of it was

    def path(self, name):
        return os.path.join(self.folder, name)

    def read(self, name):
        with open(self.path(name), encoding="utf-8", errors="surrogateescape", newline="") as file:
            return file.read()

    def write(self, name, text):
        with open(self.path(name), "w", encoding="utf-8", errors="replace") as file:
            file.write(text)

    def load(self):
        if self.is_script:
            return
        with seed.loading():
            self.names, self.skipped = load.definitions(self.file)
        seed.remember(self.names)
        if self.skipped:
            self.write("note", f"a line of {os.path.basename(self.file)} was skipped after {self.skipped}")

    def serve(self, is_decrypting, is_seeded, kind_of_key, height, width, channels, size):
        image = np.fromfile(self.path("in"), f">u{size}").astype(f"u{size}")
        image = image.reshape((height, width) if channels == 1 else (height, width, channels))
        call = self.read("call")
        os.chdir(self.home)
        seed.begin(is_seeded)
        catch.begin(answers=self.read("answers").split("\0")[:-1], gives_picture="scramble_picture" not in call)
        if self.is_script:
            self.run_script(image)
        else:
            self.evaluate(call, image, self.read_keys(kind_of_key), is_decrypting)

    def run_script(self, image):
        self.names = load.fresh_main(self.file)
        chosen = self.read("result")
        try:
            load.run(self.file, self.names)
        finally:
            pictures = [name for name, value in self.names.items() if is_picture(value) and name[0] != "_"]
            self.write("variables", "\n".join(pictures))
        if chosen in self.names:
            self.give(self.names[chosen], image)

    def read_keys(self, kind):
        text = self.read("key")
        readers = {TEXT_KEY: str, NUMERIC_KEY: json.loads, BYTES_KEY: ast.literal_eval}
        return [] if kind == NO_KEY else [readers[kind](text)]

    def evaluate(self, call, image, keys, is_decrypting):
        extras = self.read_extras() if is_decrypting else []
        picture = image.copy()
        if "scramble_picture_pil" in call:
            from PIL import Image
            picture = Image.fromarray(image.copy()).copy()  # The first shares its pixels, and cannot be changed.
        placeholders = {
            "scramble_picture_image": picture,
            "scramble_picture_pil": picture,
            "scramble_picture_in": catch.INPUT + ".png",
            "scramble_out": catch.OUTPUT,
            "scramble_key": keys[0] if keys else None,
            "scramble_usual": lambda function, first: call_as_usual(function, first, keys, extras),
        }
        if "scramble_picture_pil" in call and "scramble_picture_image" in call:
            placeholders["scramble_picture_image"] = image.copy()
        result = eval(call, {**self.names, **placeholders})

        parts = list(result) if isinstance(result, tuple) else [result]
        chosen = [i for i, part in enumerate(parts) if holds_samples(part, image) or catch.is_written(part)]
        chosen = chosen or [i for i, part in enumerate(parts) if is_picture(part)]
        if chosen:
            self.give(parts.pop(chosen[0]), image)
        elif not np.array_equal(picture, image):  # It works in place.
            self.give(picture, image)
        if not is_decrypting:
            self.write_extras([part for part in parts if part is not None])

    def give(self, value, image):
        if catch.is_written(value):
            self.write("path", catch.place_for(value))
            return
        if isinstance(value, (bytes, bytearray)):
            value = np.frombuffer(value, image.dtype)
        if getattr(value, "mode", "") == "P":  # Pillow's array would hold the palette's indexes.
            value = value.convert("RGB")
        array = np.asarray(value)
        if array.ndim == 1 and array.size == image.size:
            array = array.reshape(image.shape)
        with open(self.path("out"), "wb") as file:
            np.save(file, array.astype(float) if array.dtype == object else array)

    # What an encryption returns beside its picture goes to the decryption, which is another process.

    def write_extras(self, extras):
        with open(self.path("../extras"), "wb") as file:
            try:
                file.write(pickle.dumps(extras))
            except Exception:  # Only a decryption that needs them is then the worse for it.
                file.write(pickle.dumps([]))

    def read_extras(self):
        if not os.path.exists(self.path("../extras")):
            return []
        with open(self.path("../extras"), "rb") as file:
            return pickle.load(file)

    def explain(self, error):
        text = load.describe(error)
        if self.skipped and isinstance(error, NameError):
            text += f", since a line was skipped after {self.skipped}"
        self.write("error", text)


def is_picture(value):
    """Tells an array of two or three axes, or anything that NumPy makes one of."""
    if isinstance(value, (str, bytes)) or inspect.isclass(value) or inspect.ismodule(value):
        return False
    try:
        shape = np.shape(value)
    except Exception:  # It is a ragged list, or an object of the user's.
        return False
    return len(shape) in (2, 3)


def holds_samples(value, image):
    """Tells a picture from a key that is a small matrix."""
    if isinstance(value, (bytes, bytearray)):
        return len(value) == image.nbytes
    if isinstance(value, np.ndarray) and value.ndim == 1:
        return value.size == image.size and value.max() < 1 << 8 * image.itemsize
    return is_picture(value) and np.asarray(value).size >= image.shape[0] * image.shape[1]


def call_as_usual(function, picture, keys, extras):
    """Passes the key as one argument, or else its items, or what the encryption returned, or nothing."""
    choices = [keys, keys + extras, extras, []]
    if keys and isinstance(keys[0], list):
        choices.insert(1, keys[0])
    for arguments in choices:
        try:
            inspect.signature(function).bind(picture, *arguments)
        except TypeError:
            continue
        return function(picture, *arguments)
    return function(picture, *keys)  # This fails, in Python's own words.


def main():
    folder, token, file, kind, work, original, package = sys.argv[1:]

    # The user's code gets neither end of the protocol.
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    seed.install()
    catch.install(work, original)
    load.prepare(file, work, package)
    server = Server(folder, file, kind)
    step = server.load
    while True:
        try:
            step()
        except BaseException as error:
            server.explain(error)
        catch.end()
        replies.write(f"\n{token}\n".encode())
        request = requests.read(64)
        if not request:
            return
        step = lambda: server.serve(*map(int, request.split()))


if __name__ == "__main__":  # multiprocessing imports this file again.
    main()
