"""The results that have more than fields: pictures, files, or puzzles of their own."""

import os
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from . import _native
from ._base import Printed, Printout, Result
from ._output import Drawn, Path
from ._records import (
    AnswerFields,
    ComparisonFields,
    Goal,
    HintFields,
    NewPuzzleFields,
    PackFields,
    Problem,
    Stats,
    SurveyFields,
    VerificationFields,
)

if TYPE_CHECKING:
    from ._puzzle import Puzzle


class Certificate(Drawn):
    """All that `Puzzle.verify` needs to check that a puzzle is impossible. `str` gives its text."""

    _inputs: Sequence[str] = ()

    def __init__(self, text: str, picture: str, inputs: Sequence[str] = ()) -> None:
        self._text, self._picture, self._inputs = text, picture, inputs

    def save(self, path: Path) -> None:
        """Write the file that `pegsol verify --proof` checks."""
        _native.check_output(path, list(self._inputs))
        _native.save(path, self._text)

    def to_svg(self) -> str:
        """The proofs, drawn on the board."""
        return self._picture

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Certificate of {len(self._text):,} characters>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Certificate) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)


class Answer(Drawn, AnswerFields):
    """What a search found. Its `outcome` is "solved", "impossible" or "undecided".

    If solved, it has `jumps`, `moves` and `pegs_left`; if impossible, `proofs`; and if undecided, a
    `reason` and the `best` line reached. A search for an optimum adds `optimal` and, if that is
    false, the `bound` that no line can pass. One with chosen rules adds `pruning` and `positions`.
    """

    _certificate: str | None = None
    _plan_sheet: str | None = None
    if TYPE_CHECKING:
        _puzzle: Puzzle

    @property
    def certificate(self) -> Certificate | None:
        """The certificate, if `solve` was asked for one. If it has none, `notes` says why."""
        if self._certificate is None:
            return None
        return Certificate(self._certificate, self.to_svg(), self._puzzle._inputs)

    def to_svg(self, *, animate: bool = False) -> str:
        """The solution or its plan as a sheet, or as a picture that plays itself; or the proofs."""
        if self._plan_sheet is not None and not animate:
            return self._plan_sheet
        if self.outcome == "solved":
            return self._puzzle._draw_line(self.to_json(), animate)
        if self.outcome == "impossible":
            return self._puzzle._game.draw_proofs(self.to_json())
        raise ValueError("there is no answer to draw")

    def _repr_svg_(self) -> str | None:
        # A picture would hide that more time might do better.
        return None if self.outcome == "undecided" or self.optimal is False else self.to_svg()


class Hint(HintFields):
    """A game as it stands: whether it is `winnable`, and each of its `jumps`.

    A lost game has `why`, the jump that it was `lost_by`, and those that would have won `instead`.
    """

    # It is drawn only when it is wanted, which takes longer than a hint.
    _picture: Callable[[], str] | str | None = None

    def to_svg(self) -> str:
        """The winning jumps; or the reason on the board, and where the game was lost."""
        if self._picture is None:
            raise ValueError("there is no answer to draw")
        return self._picture if isinstance(self._picture, str) else self._picture()

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_picture": self._picture and self.to_svg()}


class Verification(VerificationFields):
    """The `outcome` of a check.

    For moves it is "solved", "unfinished" or "illegal", beside what was played and the `pegs` that
    it left. For a proof it is "proved", "invalid" or "unchecked", beside a `reason`.
    """

    if TYPE_CHECKING:
        _puzzle: Puzzle

    def to_svg(self, *, animate: bool = False) -> str:
        """The moves, up to any illegal one, as a sheet or as a picture that plays itself."""
        if self.jumps is None:
            raise ValueError("the check of a proof has no moves to draw")
        return self._puzzle._draw_line(self.to_json(), animate)


class Survey(Printed, list[Problem]):
    """A list of problems, which `pandas.DataFrame` takes as it is."""

    @classmethod
    def _of(cls, reply: Printout) -> "Survey":
        survey = cls(_native.read(SurveyFields, reply[0]).problems)
        survey._reply = reply
        return survey

    @property
    def _fields(self) -> SurveyFields:
        return _native.read(SurveyFields, self.to_json())

    @property
    def problems(self) -> list[Problem]:
        """The list itself: one problem for each set of mirror images."""
        return self

    @property
    def solvable_starts(self) -> list[str]:
        """Every hole from which some problem was solved, mirror images included."""
        return self._fields.solvable_starts

    @property
    def undecided_starts(self) -> list[str]:
        """The other holes from which some problem is undecided."""
        return self._fields.undecided_starts

    @property
    def goal(self) -> Goal | None:
        """The goal, in a survey against one."""
        return self._fields.goal

    @property
    def stats(self) -> Stats:
        """What it took."""
        return self._fields.stats


class Comparison(Drawn, ComparisonFields):
    """The `runs` of the plain search with each rule added in turn, and of the tuned search."""

    _chart: str

    def to_svg(self) -> str:
        """The chart."""
        return self._chart


class PackEntry(Drawn, NewPuzzleFields):
    """A new `puzzle` of a pack: its `file_name`, its measures, and the `moves` of a solution."""

    @cached_property
    def puzzle(self) -> "Puzzle":
        """The new puzzle."""
        from ._puzzle import Puzzle

        return Puzzle(self.file)

    def to_svg(self) -> str:
        """A picture of the puzzle."""
        return self.puzzle.to_svg()


class Generated(Result, PackEntry):
    """A new `puzzle`: its `seed`, `difficulty`, board `file`, and the `moves` of a solution."""


class Pack(Result, PackFields):
    """New `puzzles`, easiest first. If they are fewer than `wanted`, it is not `complete`."""

    puzzles: list[PackEntry]

    _files: list[tuple[str, str]]
    _inputs: Sequence[str] = ()

    def save(self, folder: Path, *, force: bool = False) -> None:
        """Write the board files into a folder, and `booklet.html`, to print from a browser.

        force: replace the files of an earlier pack there.
        """
        _native.check_pack(folder, list(self._inputs), force)
        for name, text in self._files:
            _native.save(os.path.join(folder, name), text)
