"""Runs a user's file of Python, or the code cells of a notebook."""
import __future__
import ast
import json
import os
import re
import sys
import tokenize
import traceback
import types

work = ""  # holds the copy of the user's folder
package = ""  # in which the file lies, if it has relative imports


def prepare(file, work_folder, package_name):
    global work, package
    work, package = work_folder, package_name
    sys.argv = [file]
    sys.path[:0] = [os.path.dirname(file), work]
    sys.modules["scramble_main"] = sys.modules["__main__"]  # A script takes its name, and it must live on.


def describe(error):
    """Names the error, and the last line of the user's files that led to it."""
    text = f"{type(error).__name__}: {error}"
    theirs = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.startswith(work)]
    if theirs:
        text += f" (line {theirs[-1].lineno} of {os.path.basename(theirs[-1].filename)})"
    return text


def cells(file):
    """Yields the name and the tree of each code cell, or of the whole file."""
    if not file.endswith(".ipynb"):
        with tokenize.open(file) as opened:
            yield file, ast.parse(opened.read(), file)
        return
    with open(file, encoding="utf-8-sig") as opened:
        notebook = json.load(opened)
    code = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for number, source in enumerate(code, 1):
        name = f"{file}, cell {number}"
        if re.match(r"\s*%%(?!time\b|capture\b)", source):
            continue  # It is in another language.
        try:
            yield name, ast.parse(source, name)
        except SyntaxError:  # Only now, since a line of Python may begin with % too.
            yield name, ast.parse(re.sub(r"(?m)^([ \t]*)[%!].*", r"\1pass", source), name)


def new_module(file, name):
    module = types.ModuleType(name)
    module.__file__, module.__package__ = file, package
    return module


def definitions(file):
    """Imports a file. Many try their functions on a picture that is not here, so a line that fails
    is skipped. Returns its names, and why the first such line failed."""
    name = os.path.splitext(os.path.basename(file))[0]
    module = new_module(file, f"{package}.{name}" if package else name)
    sys.modules.setdefault(module.__name__, module)
    skipped, flags = None, 0
    for cell, tree in cells(file):
        for statement in tree.body:
            code = compile(ast.Module([statement], []), cell, "exec", flags)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            try:
                exec(code, vars(module))
            except BaseException as error:
                skipped = skipped or describe(error)
    return vars(module), skipped


def fresh_main(file):
    """Returns the names for one run of a script."""
    sys.modules["__main__"] = new_module(file, "__main__")
    return vars(sys.modules["__main__"])


def run(file, names):
    try:
        for cell, tree in cells(file):
            exec(compile(tree, cell, "exec"), names)
    except SystemExit as leaving:
        if leaving.code:
            raise
