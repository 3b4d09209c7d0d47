"""What a drill says: its title, its task, how it went, and what comes next."""

from dataclasses import replace

from gamerack.api import Outcome, Status, Suggestion
from gamerack_minesweeper.board.words import names
from gamerack_minesweeper.coach.clicks.in_sight import fewest_in_sight
from gamerack_minesweeper.coach.lessons import course
from gamerack_minesweeper.coach.lessons.course import (
    BY_KEY,
    PUZZLES_IN_A_LESSON,
    number_of,
    part_of,
)
from gamerack_minesweeper.coach.lessons.parts import sketch_of, words_of
from gamerack_minesweeper.coach.skills import GUESS, label_of
from gamerack_minesweeper.coach.training.reasons import can_explain
from gamerack_minesweeper.language import plural, tr
from gamerack_minesweeper.rules.drill import (
    Aim,
    Controls,
    Drill,
    DrillState,
    OwnMistake,
    Results,
    SlowSpot,
    start,
)
from gamerack_minesweeper.rules.status import ANALYSIS_HALL, COACHED_HALL, flag_counters
from gamerack_minesweeper.solver.explaining.steps import Pattern

# An exported replay keeps a drill's title as its hall's name, so these stay English.
_OWN, _SPEED, _PUZZLE = "From your own game", "Speed drill", "Puzzle"
_LESSONS = {
    "numbers": "Lesson 1: Numbers",
    "flags": "Lesson 2: Flags",
    "chords": "Lesson 3: Chords",
    "1-1": "Lesson 4: The 1-1",
    "1-2": "Lesson 5: The 1-2",
    "1-2-1": "Lesson 6: The 1-2-1",
    "1-2-2-1": "Lesson 7: The 1-2-2-1",
    "chain": "Lesson 8: Chains",
    "count": "Lesson 9: The bomb total",
    "guessing": "Lesson 10: Guessing",
    "efficiency": "Lesson 11: Fewer clicks",
}
_PUZZLES = {
    "full": "Puzzle: Full number",
    "satisfied": "Puzzle: Satisfied number",
    "1-1": "Puzzle: 1-1",
    "1-2": "Puzzle: 1-2",
    "1-2-1": "Puzzle: 1-2-1",
    "1-2-2-1": "Puzzle: 1-2-2-1",
    "chain": "Puzzle: Chain",
    "count": "Puzzle: Bomb total",
    "guess": "Puzzle: Guessing",
}
PUZZLES_IN_A_SET = 5
# Translators: the verdict on a wrong move in a lesson or a puzzle.
WRONG = tr("Not quite.")
ONLY_MARKED = tr("In this task, a cell that you find is only marked. Its number shows at the end.")
_TASKS = {
    Aim.REVEAL: tr("Reveal every cell that is certainly safe, and no other."),
    Aim.FLAG: tr("Flag every cell that is certainly a bomb, and no other."),
    Aim.GUESS: tr("No cell is certainly safe. Reveal the one that is least likely to be a bomb."),
}
HOW = {
    (Aim.REVEAL, Controls.MOUSE): tr("To reveal a cell, click it, or press Space on it."),
    (Aim.REVEAL, Controls.KEYS): tr(
        "To reveal a cell, move to it with the arrows and press Space."
    ),
    (Aim.REVEAL, Controls.TYPED): tr(
        "To reveal a cell, type its row's letter and then its column's number."
    ),
    (Aim.FLAG, Controls.MOUSE): tr(
        "To flag a cell, click it with the right button, or press F on it."
    ),
    # Translators: f is a key, the same in every language.
    (Aim.FLAG, Controls.KEYS): tr("To flag a cell, move to it and press f."),
    (Aim.FLAG, Controls.TYPED): tr("To flag a cell, type a dot before its name, as in .A1 for A1."),
    (Aim.CHORD, Controls.MOUSE): tr("To chord, click the number, or press Space on it."),
    (Aim.CHORD, Controls.KEYS): tr("To chord, move to the number and press Space."),
    (Aim.CHORD, Controls.TYPED): tr(
        "To chord, type the name of the number's cell. Nothing happens until it has its flags."
    ),
}
_PRAISE: dict[str, str] = {
    Pattern.FULL: tr("You found a number that needs all its hidden cells."),
    Pattern.SATISFIED: tr("You found a number that already touches all its bombs."),
    Pattern.ONE_ONE: tr("That was a 1-1."),
    Pattern.ONE_TWO: tr("That was a 1-2."),
    Pattern.ONE_TWO_ONE: tr("That was a 1-2-1."),
    Pattern.ONE_TWO_TWO_ONE: tr("That was a 1-2-2-1."),
    Pattern.CHAIN: tr("That was a chain of numbers that share cells."),
    Pattern.COUNT: tr("That came from counting the bombs left."),
    GUESS: tr("That was as safe a guess as there was."),
}


def hall(drill: Drill) -> str:
    """Name a drill's hall, the same in every language."""
    if drill.lesson in _LESSONS:
        return _LESSONS[drill.lesson]
    if isinstance(drill.source, OwnMistake):
        return _OWN
    if isinstance(drill.source, SlowSpot):
        return _SPEED
    return _PUZZLES[drill.skill] if drill.asked_for else _PUZZLE


def hall_label(name: str) -> str:
    """Give a hall of practice in the player's language. Any other name comes back as it is."""
    for key, stored in _LESSONS.items():
        if name == stored:
            lesson = BY_KEY[key]
            return tr("Lesson {number}: {title}", number=number_of(lesson), title=lesson.title)
    for skill, stored in _PUZZLES.items():
        if name == stored:
            # Translators: {skill} is a label, such as "Chain" or "1-2".
            return tr("Puzzle: {skill}", skill=label_of(skill))
    return {
        COACHED_HALL: tr("Coached game"),
        ANALYSIS_HALL: tr("Analysis board"),
        _OWN: tr("From your own game"),
        _SPEED: tr("Speed drill"),
        _PUZZLE: tr("Puzzle"),
        "Lesson 10: How to guess": tr("Lesson 10: How to guess"),  # of the second release
    }.get(name, name)


def status(state: DrillState) -> Status:
    """Give a drill's status. On a screen its words are beside the board, and not in here."""
    drill, game = state.drill, state.game
    drawn = sketch_of(part_of(drill), state.slide).flags if drill.aim is Aim.WATCH else ()
    plain = Status(
        outcome=game.outcome,
        started=not drill.lesson,  # nobody learns well against a clock
        moves=game.moves,
        counters=flag_counters(game, game.flag_count + len(drawn)),
        practice=True,
    )
    is_wrong = plain.outcome is Outcome.LOST
    is_of_clicks = isinstance(drill.source, SlowSpot) and not drill.skill  # so it needs no proof
    if drill.controls is not Controls.TYPED:
        return replace(plain, commented=can_explain(state) and not (is_wrong or is_of_clicks))
    if plain.outcome is Outcome.PLAYING:
        return replace(plain, message="\n".join(_typed_task(state)))
    why = (
        [Suggestion(label=tr("The reasoning"), word="why")]
        if state.answer and not (is_wrong or is_of_clicks)
        else []
    )
    lines = [WRONG if is_wrong else f"{right(state)} {praise(state)}", summary(state)]
    return replace(plain, message="\n".join(filter(None, lines)), suggestions=[*why, way_on(state)])


def task(state: DrillState, by_colour: bool) -> str:
    drill = state.drill
    if drill.is_taught:
        return words_of(part_of(drill), state.slide, by_colour)
    if isinstance(drill.source, OwnMistake):
        made = tr("This pattern is from your own game, turned or mirrored, with new edges.")
        return " ".join([made, _TASKS[drill.aim]])
    if isinstance(drill.source, SlowSpot) and drill.skill:
        return " ".join([tr("This place slowed you down in a game. Be quick."), _TASKS[drill.aim]])
    if isinstance(drill.source, SlowSpot) and by_colour:
        return tr(
            "This place cost you clicks in a game. "
            "Reveal the outlined cells in as few clicks as you can."
        )
    if isinstance(drill.source, SlowSpot):
        return tr(
            "This place cost you clicks in a game. Reveal {cells} in as few clicks as you can.",
            cells=names(state.grid, drill.goal),
        )
    told = _TASKS.get(drill.aim, tr("Reveal every safe cell."))
    if drill.lesson and drill.aim is not Aim.GUESS:
        count = drill.goal.bit_count()
        told += " " + plural("There is {count} to find.", "There are {count} to find.", count)
    return told


def how_to_play(drill: Drill) -> str:
    """Say how to make the move that a board introduces, if it does."""
    is_new = drill.is_taught and part_of(drill).teaches_control
    return HOW[drill.aim, drill.controls] if is_new else ""


def right(state: DrillState) -> str:
    if state.was_long:
        return tr("There was a shorter way.")
    # Translators: "Right." means correct, and "Solved." is said of a puzzle.
    return tr("Right.") if state.drill.is_taught else tr("Solved.")


def praise(state: DrillState) -> str:
    drill = state.drill
    if drill.is_taught:
        return part_of(drill).praise
    return _PRAISE[drill.skill] if drill.skill else _shorter_way(drill) if state.was_long else ""


def shortest_way(drill: Drill) -> tuple[int, int, int]:
    """Give the flags, the chords and the single reveals of a drill of clicks."""
    game = start(drill.setup).game
    return fewest_in_sight(game.position, drill.goal, game.bombs)


def _shorter_way(drill: Drill) -> str:
    game, (flags, chords, singles) = start(drill.setup).game, shortest_way(drill)
    told = [tr("Flag {cells}.", cells=names(game.grid, flags))] if flags else []
    told += [tr("Chord {cells}.", cells=names(game.grid, chords))] if chords else []
    told += [tr("Reveal {cells}.", cells=names(game.grid, singles))] if singles else []
    return " ".join(told)


def results(state: DrillState) -> Results:
    """List the puzzles of the set so far, with this one: its skill, and whether it was solved."""
    drill = state.drill
    return (
        *drill.earlier,
        (drill.skill, state.game.outcome is Outcome.WON and not (drill.again or state.was_long)),
    )


def set_size(drill: Drill) -> int:
    return PUZZLES_IN_A_LESSON if drill.lesson else PUZZLES_IN_A_SET


def summary(state: DrillState) -> str:
    """Sum up a set, if this puzzle is its last."""
    if state.drill.is_taught or len(done := results(state)) < set_size(state.drill):
        return ""
    solved, count = sum(was_solved for _, was_solved in done), len(done)
    if solved == count:
        return plural(
            "You solved the {count} puzzle of this set.",
            "You solved all {count} puzzles of this set.",
            count,
        )
    if state.drill.lesson:
        return tr(
            "That was the last puzzle. Misses are a part of learning, and the lesson is done."
        )
    return plural(
        "You solved {solved} of the {count} puzzle of this set.",
        "You solved {solved} of the {count} puzzles of this set.",
        count,
        solved=solved,
    )


def found_so_far(state: DrillState) -> str:
    """Say how many right cells there are so far, but not how many are left."""
    if not (count := state.found.bit_count()):
        return ""
    # Translators: {count} cells have been rightly chosen. The singular may use {count}.
    return plural(
        "That is right. There is more to find.", "{count} are right. There is more to find.", count
    )


def way_on(state: DrillState) -> Suggestion:
    """Give the button that leads on from an example, or from a board that is over."""
    drill, lesson = state.drill, BY_KEY.get(state.drill.lesson)
    if drill.is_taught and state.game.outcome is Outcome.LOST:  # it has to be solved
        return Suggestion(label=tr("Try again"), word="restart")
    if drill.is_short and drill.aim is not Aim.WATCH:
        return Suggestion(label=tr("Back to play"), word="new")
    if lesson and drill.is_taught:
        is_last_slide = state.slide + 1 >= len(lesson.parts[drill.part].slides)
        # Translators: a button, which goes on to the next step of a lesson.
        label = tr("Next") if drill.part + 1 < len(lesson.parts) else tr("On to puzzles")
        # Translators: a button, which goes on from an example to a board to solve.
        label = tr("Your turn") if drill.aim is Aim.WATCH and is_last_slide else label
    elif not summary(state):
        label = tr("Next puzzle")
    elif lesson and lesson.game:
        label = tr("Play a whole board")
    elif lesson:
        is_last = any(lesson is stage.lessons[-1] for stage in course.STAGES)
        label = tr("Go on with the course") if is_last else tr("Next lesson")
    else:
        # Translators: a button, which starts another set of puzzles.
        label = tr("Another set")
    return Suggestion(label=label, word="next")


def _typed_task(state: DrillState) -> list[str]:
    if state.drill.aim is not Aim.WATCH:
        return list(
            filter(None, [task(state, False), found_so_far(state) or how_to_play(state.drill)])
        )
    slides = part_of(state.drill).slides
    told = (task(state._replace(slide=at), False) for at in range(len(slides)))
    return [tr("This is a worked example."), *told, tr("Your turn: type next.")]
