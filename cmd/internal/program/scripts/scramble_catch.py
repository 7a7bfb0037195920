"""Stands between a user's code and the world: it gives our picture to whatever reads one, keeps what
is written in the copy of the user's folder, answers input(), and opens no window."""
import builtins
import functools
import getpass
import importlib.util
import io
import ntpath
import os
import sys
from unittest import mock

# workspace.go has these too.
INPUT, OUTPUT = "scramble_in", "scramble_out.png"
UNTOUCHED = 10**9  # the time of every file that this run has not written
PICTURES = (".png", ".jpg", ".jpeg", ".bmp", ".tif", ".tiff", ".gif", ".webp", ".pgm", ".ppm", ".pnm")

work = original = home = ""
run = {"answers": [], "gives_picture": False, "has_read": False}


def is_path(value):
    return isinstance(value, (str, os.PathLike))


def is_picture(path):
    return os.fspath(path).lower().endswith(PICTURES)


def is_under(path, folder):
    return os.path.abspath(path).startswith(os.path.join(folder, ""))


def place_for(path):
    """Returns where a file is written."""
    if is_under(path, os.path.dirname(work)):
        return os.path.abspath(path)
    if is_under(path, original):
        return os.path.join(copy_of_original(), os.path.relpath(path, original))
    return os.path.join(home, ntpath.basename(path)) if is_picture(path) else path


def copy_of_original():
    return os.path.join(work, os.path.relpath(home, work).split(os.sep)[0])


def is_written(value):
    """Reports whether a value names a picture that this run has written."""
    try:
        return is_path(value) and is_picture(value) and os.stat(place_for(value)).st_mtime > UNTOUCHED
    except (OSError, ValueError):
        return False


def to_write(path):
    place = place_for(path)
    if is_under(place, work):
        os.makedirs(os.path.dirname(place), exist_ok=True)
    return place


def to_read(path):
    """Returns the file to read in place of a picture."""
    if is_written(path):
        return place_for(path)
    if not run["gives_picture"]:
        return to_read_other(path)
    run["has_read"] = True
    # matplotlib gives fractions for a PNG and bytes for all else, so the name must not become a PNG's.
    is_png = os.fspath(path).lower().endswith(".png") or not os.path.lexists(os.path.join(home, INPUT + ".bmp"))
    return os.path.join(home, INPUT + (".png" if is_png else ".bmp"))


def to_read_other(path):
    """A file that was too large to copy is read where it is, and so is one in the folder of the command."""
    places = [place_for(path), path]
    if is_under(path, copy_of_original()):
        places.append(os.path.join(original, os.path.relpath(path, copy_of_original())))
    places.append(os.path.join(os.environ["SCRAMBLE_FOLDER"], path))
    return next(filter(os.path.lexists, places), path)


def redirecting(function, redirect):
    """Wraps a function whose first argument is a file."""
    @functools.wraps(function)
    def wrapper(*args, **named):
        if args and is_path(args[0]):
            args = (redirect(args[0]), *args[1:])
        for name in {"fp", "filename", "fname", "uri"} & named.keys():
            named[name] = redirect(named[name]) if is_path(named[name]) else named[name]
        return function(*args, **named)
    return wrapper


def reading(function):
    return redirecting(function, to_read)


def writing(function):
    return redirecting(function, to_write)


def idle(_):
    return lambda *_, **__: 0


# What reaches a file through open() needs no line here.
IMAGEIO = {"imread": reading, "imwrite": writing, "imsave": writing}
PATCHES = {
    "PIL.Image": {"open": reading},
    "PIL.ImageShow": {"show": idle},
    "cv2": {"imread": reading, "imwrite": writing}
    | dict.fromkeys(["imshow", "waitKey", "namedWindow", "destroyWindow", "destroyAllWindows"], idle),
    "imageio": IMAGEIO,
    "imageio.v2": IMAGEIO,
    "imageio.v3": IMAGEIO,
    "skimage.io": {"imread": reading, "imsave": writing, "imshow": idle, "show": idle},
    "matplotlib.pyplot": dict.fromkeys(["show", "pause", "waitforbuttonpress", "savefig"], idle),
}


def patching(do_import):
    """Patches each library once it has been imported, since importing them all would take long."""
    def wrapper(*args, **named):
        imported = do_import(*args, **named)
        for name in list(PATCHES):
            module = sys.modules.get(name)
            if module and name in PATCHES and not getattr(module.__spec__, "_initializing", False):
                patches = PATCHES[name]
                if any(call in vars(module) for call in patches):
                    del PATCHES[name]
                    for call in patches.keys() & vars(module).keys():
                        setattr(module, call, patches[call](getattr(module, call)))
        return imported
    return wrapper


def opening(do_open):
    def wrapper(file, mode="r", *args, **named):
        if is_path(file) and set(mode) & set("wax+"):
            file = to_write(file)
        elif is_path(file):
            file = to_read(file) if is_picture(file) else to_read_other(file)
        return do_open(file, mode, *args, **named)
    return wrapper


def expecting(exists):
    """A script may look for its picture before it reads it. Afterwards it asks about its output."""
    def wrapper(path):
        is_awaited = run["gives_picture"] and not run["has_read"]
        return is_awaited and is_path(path) and is_picture(path) or exists(path)
    return wrapper


def answer(*_, **__):
    if not run["answers"]:
        raise EOFError("input() has nobody to ask; give each answer in turn with --answer TEXT")
    return run["answers"].pop(0)


def install(work_folder, original_folder):
    global work, original, home
    work, original, home = work_folder, original_folder, os.getcwd()
    builtins.__import__ = patching(builtins.__import__)
    builtins.open = io.open = opening(io.open)
    os.path.exists, os.path.isfile = expecting(os.path.exists), expecting(os.path.isfile)
    builtins.input = getpass.getpass = answer

    # These are what a notebook has.
    builtins.display = builtins.get_ipython = mock.MagicMock()
    for name in ["google.colab", "google.colab.patches", "IPython.display"]:
        top = name.split(".")[0]
        if name.startswith("google") or not importlib.util.find_spec(top):
            sys.modules[name] = mock.MagicMock()


def begin(answers, gives_picture):
    run.update(answers=answers, gives_picture=gives_picture, has_read=False)


def end():
    begin([], False)
    if "matplotlib.pyplot" in sys.modules:
        sys.modules["matplotlib.pyplot"].close("all")
