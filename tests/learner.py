"""Define a learner's function as a notebook does, with its source registered in linecache."""

import linecache
import textwrap
from itertools import count

import numpy as np

import gdtutor as gd
from gdtutor.exercises.functions import EXERCISES

CELLS = count()


def run_cell(source, scope=None):
    scope = {"np": np, "gd": gd} if scope is None else scope
    file = f"<cell {next(CELLS)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(source, file, "exec"), scope)
    return scope


def written(name, body, signature=None, before=""):
    """The source of a cell that defines `answer` for this exercise."""
    body = textwrap.indent(body.strip("\n"), "    ")
    return f"{before}def answer({signature or EXERCISES[name].signature}):\n{body}\n"


def check(name, body, signature=None, before=""):
    return gd.check(name, run_cell(written(name, body, signature, before))["answer"])
