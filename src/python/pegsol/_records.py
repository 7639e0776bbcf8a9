# Generated from `pegsol schema` by write_records.py. Do not edit.
"""Results and their parts. Each is a `dict` whose keys are also attributes."""

from typing import Literal

from ._base import Arrow, Record, Result

__all__ = [
    "BuiltIn",
    "Census",
    "Counter",
    "Counts",
    "Description",
    "Edge",
    "Ending",
    "EndingChance",
    "Forecast",
    "Games",
    "Goal",
    "IllegalMove",
    "JudgedJump",
    "Jump",
    "Kind",
    "LastPeg",
    "Level",
    "Line",
    "LosingJump",
    "Mirror",
    "Node",
    "Odds",
    "Pass",
    "Peg",
    "Place",
    "PlanStep",
    "Problem",
    "Proof",
    "Rating",
    "Run",
    "Stats",
    "Step",
    "Suggestion",
    "Why"
]

# The keys of requests that are true or false.
SWITCHES = [
    "all",
    "animate",
    "brief",
    "certificate",
    "diagrams",
    "explain",
    "fewest_jumps",
    "fewest_moves",
    "fewest_pegs",
    "longest_finish",
    "longest_sweep",
    "mirrors",
    "most_pegs",
    "no_symmetry",
    "one",
    "output",
    "suggest",
    "symmetric",
    "toml",
    "trace",
    "unique",
    "words"
]


class Jump(Arrow):
    """A peg takes another: it passes over it into an empty hole or, for some kinds, lands on it.

    from_: The hole that it leaves.
    over: The hole of the peg that it takes.
    to: The hole where it lands.
    """

    from_: str
    over: str
    to: str


class PlanStep(Result):
    """A step of a plan: a pattern, which clears a block and changes nothing else, or a plain move.

    pattern: The pattern's name, or nothing for a plain move. Steps with one name have the same
        jumps, in other holes.
    clears: The holes that it finds full and leaves empty.
    helper: For a pattern, the hole beside the block that holds a peg, before and after.
    borrowed: For a pattern, the holes beside the block that it lands in, and that are empty before
        and after.
    jumps: Its jumps, in order.
    moves: The same as moves.
    """

    pattern: str | None
    clears: list[str]
    helper: str | None
    borrowed: list[str]
    jumps: list[Jump]
    moves: list[str]


class Proof(Record):
    """Why some finishes are out of reach.

    holes: Every jump touches two of these holes, or none.
    weights: The weight of every hole, in reading order. No jump raises the total under the pegs.
    method: How.
    positions: How many cases that took.
    """

    kind: Literal["class", "pagoda", "search"]
    holes: list[str] | None
    weights: dict[str, int] | None
    method: Literal["positions", "parts", "jump_counts", "diagram"] | None
    positions: int | None


class Suggestion(Record):
    """A way to make an impossible puzzle possible.

    change: What to change.
    works: The holes with which a solution was found.
    may_work: The other holes that are not ruled out.
    """

    change: Literal["start", "finish", "both"]
    works: list[str]
    may_work: list[str]


class Line(Record):
    """A line of play.

    jumps: Its jumps, in order.
    moves: The same as moves, such as `d5-d3-b3`.
    pegs_left: How many pegs are left after it.
    """

    jumps: list[Jump]
    moves: list[str]
    pegs_left: int


class Goal(Record):
    """What a solution must end on.

    last: The symbol of its kind.
    pegs: The holes that must hold a peg.
    free: The holes that may hold a peg or not.
    kinds: The kind that a peg must be of, for each hole where that matters.
    goals: The goals.
    """

    kind: Literal["any", "last", "complement", "pattern", "one_of"]
    last: str | None
    pegs: list[str] | None
    free: list[str] | None
    kinds: dict[str, str] | None
    goals: list["Goal"] | None


class Stats(Record):
    """What a search took.

    positions: The positions that it visited, counting each time that one was.
    seconds: Its time.
    """

    positions: int
    seconds: float


class AnswerFields(Result):
    """What a search found.

    outcome: Whether the goal can be reached.
    jumps: Its jumps, in order.
    moves: The same as moves, such as `d5-d3-b3`.
    pegs_left: How many pegs are left after it.
    plan: With `explain`, if solved: the same jumps, as steps to remember.
    proofs: If impossible, why. Together they rule out every finish.
    suggestions: If impossible, the starts and finishes that would work. Without `suggest` none is
        searched.
    reason: The limit that came first, if one did.
    best: If undecided, the line to the fewest pegs that were reached.
    goal: What had to be reached.
    optimal: Whether the outcome is final.
    bound: If not, the number of moves, pegs or jumps that no line can pass.
    sweep: In a search for a long move, its jumps.
    pruning: The rules of a plain search.
    positions: The positions that it entered, the start included.
    no_certificate: Why there is none, if one was asked for.
    stats: What it took. This may change between releases.
    """

    outcome: Literal["solved", "impossible", "undecided"]
    jumps: list[Jump] | None
    moves: list[str] | None
    pegs_left: int | None
    plan: list[PlanStep] | None
    proofs: list[Proof] | None
    suggestions: list[Suggestion] | None
    reason: Literal["time limit", "memory limit", "disk limit", "disk fault", "interrupted", "too many symmetries"] | None
    best: Line | None
    goal: Goal
    optimal: bool | None
    bound: int | None
    sweep: int | None
    pruning: str | None
    positions: int | None
    no_certificate: str | None
    stats: Stats | None


class JudgedJump(Jump):
    """A legal jump, and what comes of it.

    from_: The hole that it leaves.
    over: The hole of the peg that it takes.
    to: The hole where it lands.
    winning: Whether the goal can be reached after it.
    fewest_pegs: In a lost game, the fewest pegs that can be left after it, if that is proved.
    """

    from_: str
    over: str
    to: str
    winning: bool | None
    fewest_pegs: int | None


class Why(Record):
    """The simplest reason found that the position is lost.

    kind: Which reason it is.
    text: The reason, in plain sentences.
    detail: Why no jump can change that, in more sentences. It may be empty.
    marks: The sign to write in each hole that the text speaks of: `!` on a stranded peg, `#` or
        letters where pegs are counted, or a weight.
    proofs: For a position class or a count, the proofs, as `solve` gives them.
    """

    kind: Literal["stuck", "stranded", "class", "count", "search"]
    text: str
    detail: str
    marks: dict[str, str]
    proofs: list[Proof]


class LosingJump(Jump):
    """The jump that lost a game.

    from_: The hole that it leaves.
    over: The hole of the peg that it takes.
    to: The hole where it lands.
    jump: Its number among the jumps, from 1.
    move: The number of its move, from 1.
    """

    from_: str
    over: str
    to: str
    jump: int
    move: int


class HintFields(Result):
    """A game as it stands. Whatever does not apply, or a limit left unknown, is null.

    jumps: Each legal jump.
    winnable: Whether the goal can still be reached.
    why: In a lost game, why this position is lost.
    lost_by: The jump that lost the game, unless it was impossible from its start.
    instead: The jumps that are proved to have won in its place.
    perhaps_instead: The other jumps that were legal there and are not proved to lose. On a small
        board there are none.
    suggestions: If the puzzle was impossible from its start, the starts and finishes that would
        work.
    fewest_pegs: In a lost game, the fewest pegs that can still be left.
    best: A line that leaves that many.
    goal: What has to be reached.
    reason: The limit that left something unknown, if one did.
    """

    jumps: list[JudgedJump]
    winnable: bool | None
    why: Why | None
    lost_by: LosingJump | None
    instead: list[Jump] | None
    perhaps_instead: list[Jump] | None
    suggestions: list[Suggestion] | None
    fewest_pegs: int | None
    best: Line | None
    goal: Goal
    reason: Literal["time limit", "memory limit", "disk limit", "disk fault", "interrupted", "too many symmetries"] | None


class Peg(Record):
    """A peg in its hole.

    hole: Where it is.
    kind: The symbol of its kind.
    jumps_left: How often it may still jump, if its kind has a limit.
    """

    hole: str
    kind: str
    jumps_left: int | None


class IllegalMove(Record):
    """A move that breaks the rules.

    number: Its place in the list, from 1.
    move: The move, in letters; or as it was typed, if that does not say where it starts.
    typed: The move as it was typed.
    reason: The rule that it breaks.
    """

    number: int
    move: str
    typed: str
    reason: str


class VerificationFields(Result):
    """What a check found.

    outcome: In a word.
    jumps: Its jumps, in order.
    moves: The same as moves, such as `d5-d3-b3`.
    pegs_left: How many pegs are left after it.
    pegs: The holes that then hold a peg.
    state: With kinds, each of those pegs.
    illegal: The first illegal move, if there is one.
    reason: For a proof, the outcome in a sentence.
    """

    outcome: Literal["solved", "unfinished", "illegal", "proved", "invalid", "unchecked"]
    jumps: list[Jump] | None
    moves: list[str] | None
    pegs_left: int | None
    pegs: list[str] | None
    state: list[Peg] | None
    illegal: IllegalMove | None
    reason: str | None


class Kind(Record):
    """What a peg may do, and what may be done to it.

    symbol: Its symbol in a picture.
    name: What to call it, such as `rook`.
    look: How it is drawn. With none, it is a peg that bears its symbol.
    steps: Its `[column, row]` directions. With none, it has the board's.
    one_way: Whether each step is used only as written.
    slides: Whether it may first cross any number of empty holes in a line.
    lands: Where its jumps end.
    taken_by: The kinds that may take it. With no list, all may.
    most_jumps: How often each peg of this kind may jump, if there is a limit.
    rules: All of that in a sentence.
    """

    symbol: str
    name: str
    look: Literal["frog", "crowned-frog", "king", "queen", "rook", "bishop", "knight", "pawn"] | None
    steps: list[list[int]] | None
    one_way: bool
    slides: bool
    lands: Literal["beyond", "on"]
    taken_by: list[str] | None
    most_jumps: int | None
    rules: str


class Place(Record):
    """Where to draw a hole. The top left is 0, 0, and no two holes are less than 1 apart.

    hole: The hole.
    label: How it is written in the `notation`.
    cell: On a grid, its column, row and layer, each from 0.
    x: To the right.
    y: Down.
    """

    hole: str
    label: str
    cell: list[int] | None
    x: float
    y: float


class Description(Result):
    """A puzzle as it was read, after any moves.

    name: The name that its file gives, or else that of the file.
    description: What it is.
    source: Where it comes from.
    game: The game that it is a puzzle of, such as `solo-chess`, if that has a name.
    kinds: Its kinds of peg. The classic game has no list.
    notation: How labels write its holes.
    lattice: The kind of board.
    holes: Every hole, in reading order.
    pegs: Those that hold a peg.
    state: With kinds, each of those pegs.
    goal: What has to be reached.
    won: Whether the pegs meet it.
    jumps: How many jumps there are in `all_jumps`.
    symmetries: How many symmetries the bare board has.
    symmetries_complete: False if they are too many to list, and `symmetries` counts a subgroup.
    layout: Where to draw each hole.
    neighbours: The pairs of holes that lie next to each other.
    all_jumps: Every jump of the board, counting each direction; with kinds, every one that a kind
        in play could ever make.
    jump_labels: How each of those is written in the `notation`, for the peg that stands where it
        begins.
    legal_jumps: Those that the pegs allow.
    file: With `toml`, the board file.
    """

    name: str
    description: str
    source: str
    game: str | None
    kinds: list[Kind]
    notation: Literal["letters", "numbers", "chess"]
    lattice: Literal["square", "diagonal", "triangular", "cubic", "graph"]
    holes: list[str]
    pegs: list[str]
    state: list[Peg]
    goal: Goal
    won: bool
    jumps: int
    symmetries: int
    symmetries_complete: bool
    layout: list[Place]
    neighbours: list[list[str]]
    all_jumps: list[Jump]
    jump_labels: list[str]
    legal_jumps: list[Jump]
    file: str | None


class BuiltIn(Record):
    """A board that comes with pegsol.

    name: The name to ask for it by.
    aliases: Other names that work.
    title: What people call it.
    description: What it is.
    game: The game that it is a puzzle of, unless that is the classic one.
    lattice: The kind of board.
    hole_count: How many holes it has.
    peg_count: How many pegs it starts with.
    """

    name: str
    aliases: list[str]
    title: str
    description: str
    game: str | None
    lattice: Literal["square", "diagonal", "triangular", "cubic", "graph"]
    hole_count: int
    peg_count: int


class BoardsFields(Result):
    """The built-in boards.

    boards: Each of them.
    games: The games with kinds of peg, each as a puzzle of it that has the game's name.
    """

    boards: list[BuiltIn]
    games: list[BuiltIn]


class Pass(Record):
    """One pass of a search, whether or not all of it is in the graph.

    ending: How it ended.
    entered: How many positions it entered, the start included.
    pruned: How many jumps it pruned.
    """

    ending: Literal["solved", "exhaustive", "unsettled"]
    entered: int
    pruned: int


class Node(Record):
    """A position, with its mirror images.

    pegs: The holes that hold a peg.
    state: With kinds, each of those pegs.
    visit: Its place in the order of the search, from 1.
    cut: Whether a jump from it is left out.
    """

    id: int
    kind: Literal["goal", "start", "solution", "outweighed", "stranded", "gated", "dead-end", "open"]
    pegs: list[str]
    state: list[Peg] | None
    visit: int | None
    cut: bool


class Edge(Record):
    """The jumps from one node to another.

    jump: One of them.
    mirrored: Whether it leads to a mirror image of the target.
    jumps: How many the edge stands for.
    """

    source: int
    target: int
    kind: Literal["solution", "played", "seen", "pruned"]
    jump: Jump
    mirrored: bool
    jumps: int


class Mirror(Record):
    """A jump that an edge stands for, though it leads to a mirror image of the edge's target.

    source: The id of the node that the edge leaves.
    target: That of the node that it reaches.
    jump: The jump.
    pegs: The holes that hold a peg after it.
    state: With kinds, each of those pegs.
    """

    source: int
    target: int
    jump: Jump
    pegs: list[str]
    state: list[Peg] | None


class GraphFields(Result):
    """A graph with one node for each class of positions.

    name: The puzzle's name.
    view: Which positions it holds.
    outcome: What is known of the puzzle.
    complete: Whether nothing was cut.
    symmetries: How many symmetries map the positions of one node onto each other.
    holes: Every hole, in reading order.
    solution: The ids of the nodes along a solution, if one ends within the depth.
    reason: The limit, if one was reached. The cap is no such limit.
    pass_: The pass that a search view shows.
    pruning: The rules of that search, if it is a plain one.
    depth: The most jumps from the start that a node may be, if that was set.
    nodes: Node 0 is the start.
    edges: Each takes away one peg.
    mirrors: If they were asked for and there are any, the jumps to mirror images that were skipped.
    """

    name: str
    view: Literal["search", "all", "winning"]
    outcome: Literal["solved", "impossible", "undecided"]
    complete: bool
    symmetries: int
    holes: list[str]
    solution: list[int]
    reason: Literal["time limit", "memory limit", "disk limit", "disk fault", "interrupted", "too many symmetries"] | None
    pass_: Pass | None
    pruning: str | None
    depth: int | None
    nodes: list[Node]
    edges: list[Edge]
    mirrors: list[Mirror] | None


class Run(Record):
    """One search of a comparison.

    pruning: Its rules, as the flag takes them, or `tuned`.
    outcome: What it found.
    positions: The positions that it visited, counting each time that one was.
    seconds: Its time.
    reason: If undecided, the limit.
    """

    pruning: str
    outcome: Literal["solved", "impossible", "undecided"]
    positions: int
    seconds: float
    reason: Literal["time limit", "memory limit", "disk limit", "disk fault", "interrupted", "too many symmetries"] | None


class ComparisonFields(Result):
    """One puzzle, searched with more and more rules.

    runs: The plain search with each rule added in turn, and last the tuned search.
    goal: What had to be reached.
    """

    runs: list[Run]
    goal: Goal


class NewPuzzleFields(Record):
    """A new puzzle. Its solutions are counted only in a pack, and only where that is quick.

    outcome: That it was made.
    name: Its name.
    seed: The seed that made it.
    pegs: The holes that start with a peg.
    solutions: How many solutions it has.
    distinct_solutions: How many differ in which jumps they use, and not only in their order or by a
        symmetry.
    distinct_found: If that is unknown, how many had been found.
    chance: The chance that uniformly random play wins.
    chance_is_exact: Whether it was counted. Otherwise it has only the digits that a sample
        supports.
    chance_is_bound: Whether it is only a bound, as too few of the sample won.
    score: How much a player must search, on one scale for every board: ten points more mean twice
        as much. An impossible puzzle has none.
    score_is_exact: Whether every game was followed for it, and not just a sample.
    difficulty: The band of the score: easy below 50, and hard from 80.
    jumps: Its jumps, in order.
    moves: The same as moves, such as `d5-d3-b3`.
    pegs_left: How many pegs are left after it.
    file: The text of its board file.
    file_name: In a pack, the name of that file.
    """

    outcome: Literal["generated"]
    name: str
    seed: int
    pegs: list[str]
    solutions: int | None
    distinct_solutions: int | None
    distinct_found: int | None
    chance: float | None
    chance_is_exact: bool | None
    chance_is_bound: bool | None
    score: int | None
    score_is_exact: bool | None
    difficulty: Literal["easy", "medium", "hard"] | None
    jumps: list[Jump]
    moves: list[str]
    pegs_left: int
    file: str
    file_name: str | None


class PackFields(Record):
    """A pack of new puzzles, no two alike.

    outcome: That it was made.
    name: What the puzzles are called together.
    seed: The seed that made it.
    wanted: How many puzzles were asked for.
    complete: Whether it has that many.
    reason: If it is not complete, the limit that was reached, or `no more found`.
    """

    outcome: Literal["generated"]
    name: str
    seed: int
    wanted: int
    complete: bool
    reason: str | None


class Rating(Result):
    """The measures of a puzzle. Those that a limit or `brief` left unknown are null.

    file: The file as it was given to the command, or else the puzzle's name.
    name: The puzzle's name.
    outcome: Whether it can be solved.
    peg_count: How many pegs it starts with.
    solutions: How many solutions it has.
    distinct_solutions: How many differ in which jumps they use, and not only in their order or by a
        symmetry.
    distinct_found: If that is unknown, how many had been found.
    chance: The chance that uniformly random play wins.
    chance_is_exact: Whether it was counted. Otherwise it has only the digits that a sample
        supports.
    chance_is_bound: Whether it is only a bound, as too few of the sample won.
    score: How much a player must search, on one scale for every board: ten points more mean twice
        as much. An impossible puzzle has none.
    score_is_exact: Whether every game was followed for it, and not just a sample.
    difficulty: The band of the score: easy below 50, and hard from 80.
    reason: The limit, if one was reached.
    """

    file: str
    name: str
    outcome: Literal["solved", "impossible", "undecided"]
    peg_count: int
    solutions: int | None
    distinct_solutions: int | None
    distinct_found: int | None
    chance: float | None
    chance_is_exact: bool | None
    chance_is_bound: bool | None
    score: int | None
    score_is_exact: bool | None
    difficulty: Literal["easy", "medium", "hard"] | None
    reason: Literal["time limit", "memory limit", "disk limit", "disk fault", "interrupted", "too many symmetries"] | None


class Problem(Record):
    """Fill the board but for one hole, and reach a finish.

    vacate: The hole that starts empty.
    finish: The hole of the last peg. A survey against a goal has none.
    outcome: Whether it can be done.
    fewest_moves: With `fewest_moves`, how many moves it has; null if a limit came before the first.
    sweep: In a search for a long move, its jumps.
    optimal: Whether the outcome is final.
    bound: If not, the number of moves, pegs or jumps that no line can pass.
    jumps: Its jumps, in order.
    moves: The same as moves, such as `d5-d3-b3`.
    pegs_left: How many pegs are left after it.
    reason: The limit that came before its verdict, or before the proof of its best line.
    """

    vacate: str
    finish: str | None
    outcome: Literal["solved", "impossible", "undecided"]
    fewest_moves: int | None
    sweep: int | None
    optimal: bool | None
    bound: int | None
    jumps: list[Jump] | None
    moves: list[str] | None
    pegs_left: int | None
    reason: Literal["time limit", "memory limit", "disk limit", "disk fault", "interrupted", "too many symmetries"] | None


class SurveyFields(Result):
    """Every single vacancy of a board, against every single finish or against one goal.

    problems: One problem for each set of mirror images that the position class allows, in reading
        order.
    solvable_starts: Every hole from which some problem was solved, mirror images included.
    undecided_starts: The other holes from which some problem is undecided.
    goal: The goal, in a survey against one.
    stats: What it took. This may change between releases.
    """

    problems: list[Problem]
    solvable_starts: list[str]
    undecided_starts: list[str]
    goal: Goal | None
    stats: Stats


class Level(Record):
    """The positions with one number of pegs.

    pegs: That number.
    positions: One by one.
    classes: Each with its mirror images.
    """

    pegs: int
    positions: int
    classes: int


class Census(Record):
    """A set of positions, counted.

    positions: One by one.
    classes: Each with its mirror images.
    levels: Each finished level, most pegs first.
    """

    positions: int | None
    classes: int | None
    levels: list[Level]


class Ending(Record):
    """The games that end with one number of pegs.

    pegs: That number.
    games: How many games end so.
    """

    pegs: int
    games: int


class Games(Record):
    """The ways to play until no jump is left.

    total: How many there are, if the count is complete.
    endings: Each finished ending, fewest pegs first.
    """

    total: int | None
    endings: list[Ending]


class EndingChance(Record):
    """How likely random play is to end with one number of pegs.

    pegs: That number.
    chance: From 0 to 1.
    """

    pegs: int
    chance: float


class Odds(Record):
    """What comes of picking each jump at random, every legal one as likely as any other.

    goal: The chance of meeting the goal, from 0 to 1.
    endings: How play ends if it goes on until no jump is left, fewest pegs first.
    mean_pegs: The pegs that then remain, on average.
    """

    goal: float
    endings: list[EndingChance]
    mean_pegs: float


class LastPeg(Record):
    """A hole where one last peg can end.

    hole: The hole.
    solutions: The sequences of jumps from the start that leave one peg, there.
    """

    hole: str
    solutions: int


class Forecast(Record):
    """A guess at what the levels of a count would take with a work folder.

    disk: In bytes.
    seconds: In time.
    """

    disk: int
    seconds: int


class Counter(Record):
    """What did the counting.

    engine: `levels`, or `sweep` for the bitmap.
    kernel: The bitmap's vector kernel.
    """

    engine: str
    kernel: str | None


class Counts(Result):
    """The figures that were asked for.

    complete: False at a limit. There are then the levels that were finished, and no totals.
    symmetries: The order of the group behind the classes: the symmetries that keep both start and
        goal.
    solutions: The sequences of jumps from the start that end the first time they meet the goal.
    reachable: The positions that can be reached from the start.
    winning: The positions that are on some solution.
    games: The ways to play until no jump is left.
    odds: What comes of picking each jump at random.
    finishes: Each hole where one last peg can end, whatever the goal, in reading order.
    reason: The limit, if one was reached.
    memory_needed: At a memory limit, the least number of bytes that gets further.
    sweep_memory: At a memory limit, the bytes that a bitmap of every position would take, if there
        can be one.
    forecast: At any limit, if the levels had grown large, what a work folder would take.
    goal: What has to be reached.
    stats: How it was counted. This may change between releases.
    """

    complete: bool
    symmetries: int
    solutions: int | None
    reachable: Census | None
    winning: Census | None
    games: Games | None
    odds: Odds | None
    finishes: list[LastPeg] | None
    reason: Literal["time limit", "memory limit", "disk limit", "disk fault", "interrupted", "too many symmetries"] | None
    memory_needed: int | None
    sweep_memory: int | None
    forecast: Forecast | None
    goal: Goal
    stats: Counter


class Step(Result):
    """One step of a trace.

    number: Which pass, from 1.
    width: How many positions it keeps at each depth; 0 if it keeps all, and gives up after a while.
    depth: How many jumps stand before it.
    jump: The jump.
    reason: If it was pruned, by what.
    """

    step: Literal["pass", "made", "undone", "pruned"]
    number: int | None
    width: int | None
    depth: int | None
    jump: Jump | None
    reason: Literal["table", "symmetry", "pagoda", "beam", "rules"] | None
