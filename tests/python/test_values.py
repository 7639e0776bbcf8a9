"""Pickles, pictures, and the students' board."""

import io
import json
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pytest
from conftest import Command
from IPython.core.formatters import DisplayFormatter
from test_questions import LOST, QUESTIONS

import pegsol
from pegsol import PegSolitaireBoard, Puzzle, load


def shown(value: object) -> dict[str, Any]:
    """What a notebook is sent."""
    return DisplayFormatter().format(value)[0]


@pytest.mark.parametrize("line", QUESTIONS)
def test_a_result_survives_pickling(line: str, triangle: Puzzle) -> None:
    result = QUESTIONS[line](triangle)
    pickled = pickle.dumps(result)
    copy = pickle.loads(pickled)
    assert (type(copy), copy, copy.notes) == (type(result), result, result.notes)
    assert shown(copy) == shown(result)
    assert shown(copy)["text/plain"].startswith(str(result))
    assert b"pegsol._" not in pickled


@pytest.mark.parametrize("notation", ["letters", "numbers"])
def test_every_board_survives_pickling_with_its_moves(notation: str) -> None:
    for board in pegsol.boards():
        puzzle = load(board.name, notation=notation)
        game = PegSolitaireBoard(puzzle)
        for jump in game.jumps:
            game.move_forward(jump)
        played = puzzle.after(game.moves)
        copies = pickle.loads(pickle.dumps([puzzle, played, game]))
        assert {*copies[:2]} == {puzzle, played}
        assert copies[1].pegs == copies[2].pegs == game.pegs


def test_a_hint_keeps_its_reason_and_its_picture() -> None:
    hint = load("english", fill="c1,d5,d6").hint()
    assert hint.why
    assert (hint.why.kind, hint.why.marks) == ("stranded", {"c1": "!"})
    assert "Nothing can reach" in hint.to_svg()
    assert pickle.loads(pickle.dumps(hint)).to_svg() == hint.to_svg()


def test_the_pickles_of_a_release_still_open(triangle: Puzzle) -> None:
    stored = Path(__file__).with_name("first.pickle").read_bytes()
    lost, answer, survey, graph, pack = pickle.loads(stored)
    assert lost.pegs == triangle.after(LOST).pegs
    assert lost.hint().lost_by == triangle.after(LOST).hint().lost_by
    assert triangle.replace(goal="b3").verify(proof=answer.certificate).outcome == "proved"
    assert "impossible" in answer.to_svg()
    assert survey.solvable_starts == triangle.holes
    assert graph.to_dot().startswith("digraph")
    assert pack.puzzles[0].puzzle.solve().outcome == "solved"


def test_every_class_of_a_release_opens_whole(tmp_path: Path) -> None:
    """Beside each value, release 9123150 stored what some of its methods gave."""
    stored = pickle.loads(Path(__file__).with_name("every_class.pickle").read_bytes())
    for value, given in stored:
        assert {method: getattr(value, method)() for method in given} == given
        assert shown(pickle.loads(pickle.dumps(value))).keys() == shown(value).keys()
        if isinstance(value, dict):
            assert all(hasattr(value, key) or hasattr(value, key + "_") for key in value)
    last = {type(value): value for value, _ in stored}
    assert last[pegsol.Comparison].to_svg().endswith("</svg>\n")
    assert last[pegsol.Answer].to_svg(animate=True).endswith("</svg>\n")
    assert last[pegsol.Survey].goal.kind == "complement"
    assert last[pegsol.Generated].puzzle.pegs == last[pegsol.Generated].pegs
    assert pegsol.loads("start = 'XOOX'").verify(proof=last[pegsol.Certificate]).outcome == "proved"
    last[pegsol.Pack].save(tmp_path)
    assert {file.name for file in tmp_path.iterdir()} == {"puzzle-01.toml", "booklet.html"}


def test_a_process_pool_shares_out_puzzles(triangle: Puzzle) -> None:
    puzzles = [triangle.replace(goal=hole) for hole in triangle.holes]
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        answers = list(pool.map(Puzzle.solve, puzzles))
        with pytest.raises(ValueError, match="not a hole"):
            pool.submit(load, "english", vacate="z9").result()
    assert [each.outcome for each in answers] == [each.solve().outcome for each in puzzles]


def test_pictures_are_the_commands(triangle: Puzzle, command: Command, tmp_path: Path) -> None:
    impossible = triangle.replace(goal="b3").solve(certificate=True, threads=1)
    pictures = {
        "show triangle-15 a3-a1": shown(triangle.after("a3-a1"))["image/svg+xml"],
        "solve triangle-15 --threads 1": shown(triangle.solve(threads=1))["image/svg+xml"],
        "solve triangle-15 --threads 1 --animate": triangle.solve(threads=1).to_svg(animate=True),
        "solve triangle-15 --goal b3 --threads 1": shown(impossible.certificate)["image/svg+xml"],
        "verify triangle-15 a3-a1 a3-a1": triangle.verify("a3-a1 a3-a1").to_svg(),
        "graph triangle-15 --depth 2": shown(triangle.graph(depth=2))["image/svg+xml"],
    }
    for line, picture in pictures.items():
        command(f"{line} -o picture.svg")
        assert picture == (tmp_path / "picture.svg").read_text(), line
    for value in (triangle.compare(), triangle.generate(seed=1), PegSolitaireBoard(triangle)):
        assert ElementTree.fromstring(shown(value)["image/svg+xml"]).tag.endswith("svg")
        assert shown(value)["text/html"].startswith("<img ")


def test_an_undecided_answer_is_shown_in_words() -> None:
    answer = load("french", vacate="d4").solve(pruning="none", time_limit=0.01)
    assert list(shown(answer)) == ["text/plain"]
    assert shown(answer)["text/plain"].startswith("Undecided")


def test_the_board_plays_and_takes_back() -> None:
    board, out = PegSolitaireBoard(pegsol.loads("XXOX")), io.StringIO()
    assert [board.check_move(each) for each in ("a1-c1", "d1-b1", "a1-d1")] == [True, False, False]
    assert not board.move_forward("d1-b1")
    assert board.move_forward("a1-c1")
    board.print(out)
    assert out.getvalue().split()[-4:] == ["O", "O", "X", "X"]
    assert board.move_backward() == {"from": "a1", "over": "b1", "to": "c1"}
    assert board.move_backward() is None
    with pytest.raises(ValueError, match="not a hole"):
        board.check_move("a1-z9")


def test_the_board_goes_on_from_a_move_number(triangle: Puzzle) -> None:
    board = PegSolitaireBoard(triangle)
    assert all(board.move_forward(jump) for jump in LOST.split())
    assert not board.find_solution(5)
    assert len(board.moves) == 4
    assert board.find_solution(2)
    assert board.is_solved
    assert str(board.moves[0]) == "a3-a1"
    assert triangle.verify(board.moves).outcome == "solved"


def test_a_limit_leaves_the_board_where_the_search_began() -> None:
    board = PegSolitaireBoard(load("french", vacate="d4"))
    board.move_forward("d2-d4")
    with pytest.raises(pegsol.UndecidedError):
        board.find_solution(2, time_limit=0.05)
    assert [str(jump) for jump in board.moves] == ["d2-d4"]


def test_a_result_holds_what_the_json_module_reads() -> None:
    text = "name = '\"é\\😀'\nstart = ['XOXX', 'XXXX', 'XXXX', 'XXXX']"
    graph = pegsol.loads(text).graph(view="all")
    assert graph.name == '"é\\😀'
    assert graph == json.loads(graph.to_json())
    assert type(graph.edges[-1].jump) is pegsol.Jump
    # A chance must come through to its last bit.
    counts = pegsol.loads(text).count(what="odds")
    assert counts.odds == json.loads(counts.to_json())["odds"]
