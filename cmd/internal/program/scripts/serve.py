"""Serves calls to a user's cipher functions. server.go describes the protocol."""
import builtins
import importlib.util
import inspect
import json
import os
import random
import sys
import traceback
import types

import numpy as np

SEED = 1
NO_KEY, TEXT_KEY, NUMERIC_KEY = range(3)
folder, token, *names = sys.argv[1:]

# The functions get neither end of the protocol.
requests = os.fdopen(os.dup(0), "rb")
replies = os.fdopen(os.dup(1), "wb", buffering=0)
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

modules = {}  # by their files
generators = []  # Those that the modules made as they were loaded, each with its state then.
seeding = True  # Loading is always seeded, so that a key that it draws outlasts a restart.
default_rng = np.random.default_rng


def path(name):
    return os.path.join(folder, name)


def write(name, text):
    with open(path(name), "w", encoding="utf-8", errors="replace") as file:
        file.write(text)


def reply():
    replies.write(f"\n{token}\n".encode())


def refuse_input(*_):
    raise RuntimeError("input() has nobody to ask; take the value as the function's second argument, from --key")


def seeded_default_rng(seed=None):
    if seed is None and seeding:
        seed = random.getrandbits(128)
    return default_rng(seed)


def seed_generators():
    random.seed(SEED)
    np.random.seed(SEED)
    for generator, state in generators:
        generator.bit_generator.state = state


def open_no_windows(source):
    """Only the libraries that the source names are imported for this, since each takes long."""
    for library, module, calls in [
        ("matplotlib", "matplotlib.pyplot", ["show", "pause", "waitforbuttonpress"]),
        ("cv2", "cv2", ["imshow", "waitKey", "namedWindow", "destroyAllWindows"]),
        ("PIL", "PIL.ImageShow", ["show"]),
    ]:
        if library.encode() in source and importlib.util.find_spec(library):
            for call in calls:
                setattr(importlib.import_module(module), call, lambda *_, **__: 0)


def describe(error):
    """Names the error, and the last line of the user's files that led to it."""
    text = f"{type(error).__name__}: {error}"
    ours = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in modules]
    if ours:
        text += f" (line {ours[-1].lineno} of {os.path.basename(ours[-1].filename)})"
    return text


def load(file, name):
    if file not in modules:
        stem = os.path.splitext(os.path.basename(file))[0]
        module = modules[file] = types.ModuleType(stem)
        module.__file__ = file
        sys.modules.setdefault(stem, module)
        sys.argv = [file]
        sys.path.insert(0, os.path.dirname(file))
        with open(file, "rb") as opened:
            source = opened.read()
        open_no_windows(source)
        try:
            exec(compile(source, file, "exec"), vars(module))
        except BaseException as error:
            # Many files end with lines that try the functions on a picture that is not here.
            if name.encode() in source and not hasattr(module, name):
                raise
            write("note", f"the rest of the file was skipped after {describe(error)}")
        for value in vars(module).values():
            if isinstance(value, np.random.Generator):
                generators.append((value, value.bit_generator.state))

    if not callable(getattr(modules[file], name, None)):
        found = [key for key, value in vars(modules[file]).items() if inspect.isfunction(value)]
        raise LookupError(f"there is no function {name}, but only: {', '.join(found) or 'none'}")
    return getattr(modules[file], name)


def call(function, image, keys, extras):
    """Passes the key as one argument, or else its items, or else also what the encryption returned besides."""
    choices = [keys, keys + extras]
    if keys and isinstance(keys[0], list):
        choices.insert(1, keys[0])
    for arguments in choices:
        try:
            inspect.signature(function).bind(image, *arguments)
        except TypeError:
            continue
        return function(image, *arguments)
    return function(image, *keys)  # This fails, in Python's own words.


def read_keys(kind):
    with open(path("key"), encoding="utf-8", errors="surrogateescape", newline="") as file:
        text = file.read()
    if kind == NO_KEY:
        return []
    return [json.loads(text) if kind == NUMERIC_KEY else text]


def serve(functions):
    global seeding
    extras = []
    while request := requests.read(64):
        way, seeding, kind, height, width, channels, size = map(int, request.split())
        image = np.fromfile(path("in"), f">u{size}").astype(f"u{size}")
        image = image.reshape((height, width) if channels == 1 else (height, width, channels))
        if seeding:
            seed_generators()
        try:
            result = call(functions[way], image, read_keys(kind), extras)
            if isinstance(result, tuple):
                result, *besides = result
                extras = besides if way == 0 else extras
            if result is None:
                raise TypeError("the function returned None, and not the array")
            array = np.asarray(result)
            with open(path("out"), "wb") as file:
                np.save(file, array.astype(float) if array.dtype == object else array)
        except BaseException as error:
            write("error", describe(error))
        if "matplotlib.pyplot" in sys.modules:
            sys.modules["matplotlib.pyplot"].close("all")
        reply()


def main():
    builtins.input = refuse_input
    np.random.default_rng = seeded_default_rng
    seed_generators()
    functions = []
    try:
        for given, usual in zip(names, ["encrypt", "decrypt"]):
            file, _, name = given.rpartition(":")
            functions.append(load(os.path.abspath(file), name or usual))
    except BaseException as error:
        write("error", describe(error))
    reply()
    serve(functions)


main()
