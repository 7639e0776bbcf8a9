"""Where puzzles come from."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from . import _native
from ._arguments import Holes, request
from ._output import Path, goal_file
from ._puzzle import Puzzle
from ._records import BoardsFields, BuiltIn

if TYPE_CHECKING:
    import networkx

Lattice: TypeAlias = Literal["square", "diagonal", "triangular", "cubic", "graph"]


def load(
    board: Path,
    *,
    game: str | None = None,
    vacate: Holes | None = None,
    fill: Holes | None = None,
    goal: Holes | None = None,
    lattice: Lattice | None = None,
    align: Literal["left", "center"] | None = None,
    lean: Literal["left", "right"] | None = None,
    legend: str | Mapping[str, str] | None = None,
    nth: int | str | None = None,
    shape: str | None = None,
    margin: int | None = None,
    notation: Literal["letters", "numbers", "chess"] | None = None,
) -> Puzzle:
    """Read a board file or a bare picture, or a built-in board by its name.

    game: read it as a puzzle of "hoppers", "chess" or "solo-chess". The text may then be a FEN.
    vacate: fill the board, then empty these holes: "d4", "c1,e7", a number or a list.
    fill: empty the board, then fill these holes.
    goal: "any", "complement", holes, a picture, "a1|c5" for either of two, or "@FILE".
    lattice, align, lean, legend: how to read a picture, as with legend="peg=o,empty=.,none=#".
    nth: which board of several, from 1. shape: the built-in board that a flat list fills.
    margin: fill the box around the board with empty holes, and add this many rings of them.
    notation: how text and pictures write holes. Fields keep letters.

    A picture that could mean several puzzles raises `AmbiguousError`, which lists them.
    """
    flags = dict(locals(), board=None)
    opened = _native.Game.open(board, request("show", flags))
    return _read(opened, [os.path.abspath(board), *goal_file(goal)])


def loads(
    text: str,
    *,
    game: str | None = None,
    vacate: Holes | None = None,
    fill: Holes | None = None,
    goal: Holes | None = None,
    lattice: Lattice | None = None,
    align: Literal["left", "center"] | None = None,
    lean: Literal["left", "right"] | None = None,
    legend: str | Mapping[str, str] | None = None,
    nth: int | str | None = None,
    shape: str | None = None,
    margin: int | None = None,
    notation: Literal["letters", "numbers", "chess"] | None = None,
) -> Puzzle:
    """Read the text of a board file, or a bare picture. The other arguments are as for `load`."""
    flags = dict(locals(), text=None)
    return _read(_native.Game.from_text(text, request("show", flags)), goal_file(goal))


def _read(game: _native.Game, inputs: list[str]) -> Puzzle:
    for doubt in game.doubts():
        warnings.warn(doubt, stacklevel=3)
    return Puzzle._of(game, inputs)


def from_networkx(
    graph: networkx.Graph[Any],
    *,
    vacate: Hashable | Iterable[Hashable] = None,
    fill: Hashable | Iterable[Hashable] = None,
    goal: Hashable | Iterable[Hashable] = None,
) -> Puzzle:
    """A board whose holes are the nodes of a graph. A jump follows any path of two edges.

    `vacate`, `fill` and `goal` each take a node, a list of nodes, or text as for `load`. By default
    every hole holds a peg, which suits a survey, and the goal is one peg anywhere.

    The holes are in the order of the nodes, and named by their text: 7 is "7", and (0, 1) is "0_1".
    A space, `-`, `/` or comma becomes `_`.
    """
    if graph.is_directed():
        raise ValueError("jumps run both ways along edges, so give `graph.to_undirected()`")
    names = {node: _name(node) for node in graph}
    nodes: dict[str, Hashable] = {}
    for node, name in names.items():
        if nodes.setdefault(name, node) != node:
            raise ValueError(f"the nodes {nodes[name]!r} and {node!r} would both be named {name!r}")

    def holes(given: Any) -> object:
        if given in graph:
            given = [given]
        elif isinstance(given, str) or not isinstance(given, Iterable):
            return given
        # With its comma, a node named "any" is not taken for that word.
        return "".join(f"{_name(node)}," for node in given)

    edges = list(dict.fromkeys((names[a], names[b]) for a, b in graph.edges()))
    text = _native.Game.board_file(str(graph.name), list(nodes), edges)
    start = request("show", {"vacate": holes(vacate), "fill": holes(fill), "goal": holes(goal)})
    return Puzzle._of(_native.Game.from_text(text, start), goal_file(goal))


def _name(node: object) -> str:
    if isinstance(node, tuple):
        return "_".join(map(_name, node))
    return re.sub(r"[\s/,-]", "_", str(node))


def boards() -> list[BuiltIn]:
    """The built-in boards."""
    return _native.read(BoardsFields, _native.boards()).boards
