"""Solves and studies Rubik's cubes.

>>> import cubewright
>>> cubewright.solve("R U R' U'").solution
"U R U' R'"

Each function is a method of one shared `Solver`. Make your own to choose its threads, memory or tables.
`cubewright.kociemba` stands in for the package of that name, and `cubewright.cluster` works on Dask.
"""

from . import kociemba, options, results, theory
from ._native import VERSION as __version__
from .campaign import Campaign
from .cube import Cube
from .errors import BadInput, Error, FileError, NoAnswer, Unsolvable
from .results import Answer
from .solver import DEFAULT as _DEFAULT
from .solver import Solver

apply = _DEFAULT.apply
bound = _DEFAULT.bound
build_tables = _DEFAULT.build_tables
census = _DEFAULT.census
check = _DEFAULT.check
clear_tables = _DEFAULT.clear_tables
convert = _DEFAULT.convert
coset = _DEFAULT.coset
estimate = _DEFAULT.estimate
inspect = _DEFAULT.inspect
list_tables = _DEFAULT.list_tables
measure = _DEFAULT.measure
moves = _DEFAULT.moves
santa_score = _DEFAULT.santa_score
santa_solve = _DEFAULT.santa_solve
scramble = _DEFAULT.scramble
scrambles = _DEFAULT.scrambles
show = _DEFAULT.show
solve = _DEFAULT.solve
solve_all = _DEFAULT.solve_all
timeline = _DEFAULT.timeline

__all__ = [
    "Answer",
    "BadInput",
    "Campaign",
    "Cube",
    "Error",
    "FileError",
    "NoAnswer",
    "Solver",
    "Unsolvable",
    "__version__",
    "apply",
    "bound",
    "build_tables",
    "census",
    "check",
    "clear_tables",
    "convert",
    "coset",
    "estimate",
    "inspect",
    "kociemba",
    "list_tables",
    "measure",
    "moves",
    "options",
    "results",
    "santa_score",
    "santa_solve",
    "scramble",
    "scrambles",
    "show",
    "solve",
    "solve_all",
    "theory",
    "timeline",
]
