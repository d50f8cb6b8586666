"""What a lesson says. The child cannot read, so every sentence must work when it is only heard."""

from collections.abc import Sequence

from engine import JOKER, Reason, Rules
from engine.teaching.fixes import Change
from engine.teaching.lessons import Lesson, Mark, Miss, Task, TaskKind, check
from engine.teaching.puzzles import FIRST_LEVEL_APART
from webui.words.i18n import _, listed
from webui.words.sentences import fault_sentence, set_sentence


def title(lesson: Lesson) -> str:
    return {
        Lesson.GROUPS: _("Groups"),
        Lesson.RUNS: _("Runs"),
        Lesson.JOKER: _("The joker"),
        Lesson.OPENING: _("Opening"),
        Lesson.ADD: _("Add to a set"),
        Lesson.RECOMBINE: _("Borrow a tile"),
        Lesson.SPLIT: _("Split a run"),
        Lesson.FREE_JOKER: _("Free the joker"),
    }[lesson]


def teaching(lesson: Lesson, rules: Rules) -> str:
    """What is said while the example plays."""
    if lesson is Lesson.OPENING and rules.opening_points:
        return _(
            "First you open: with sets from your own rack that add up to {n} or more.",
            n=rules.opening_points,
        )
    return {
        Lesson.GROUPS: _("A group is three or four tiles: the same number, different colours."),
        Lesson.RUNS: _("A run is three or more tiles: the same colour, counting on."),
        Lesson.JOKER: _("The joker can be any tile that you need."),
        Lesson.OPENING: _("First you open: with a whole set from your own rack."),
        Lesson.ADD: _("The sets on the table are everyone's. You may add your tile to one."),
        Lesson.RECOMBINE: _("You may borrow a tile for a new set, if what stays is still a set."),
        Lesson.SPLIT: _("You may split a long run. Each part needs three tiles or more."),
        Lesson.FREE_JOKER: _(
            "Put the real tile in the joker's place, and use the joker in the same turn."
        ),
    }[lesson]


def question(task: Task) -> str:
    lesson = task.lesson
    match task.kind:
        case TaskKind.IS_SET if lesson is Lesson.OPENING:
            return _("May you open with these tiles? Thumb up, or thumb down?")
        case TaskKind.IS_SET:
            return _("Is this a set? Thumb up, or thumb down?")
        case TaskKind.MISSING if lesson is Lesson.JOKER:
            return _("Which tile can take the joker's place?")
        case TaskKind.MISSING:
            return _("Which tile fits in the empty place?")
        case TaskKind.MEND if task.change is Change.ADD:
            return _("This is not a set yet. Mend it: add one tile.")
        case TaskKind.MEND if task.change is Change.REMOVE:
            return _("This is not a set yet. Mend it: take one tile away.")
        case TaskKind.MEND:
            return _("This is not a set yet. Mend it: swap one tile for another.")
        case _:
            return _errand(lesson, task.rules)


def _errand(lesson: Lesson, rules: Rules) -> str:
    if lesson is Lesson.OPENING and rules.opening_points:
        return _("Open! Make a new set that adds up to {n} or more.", n=rules.opening_points)
    return {
        Lesson.GROUPS: _("Make a group: the same number, in different colours."),
        Lesson.RUNS: _("Make a run: the same colour, counting on."),
        Lesson.JOKER: _("Make a set with the joker in it."),
        Lesson.OPENING: _("Open! Make a new set from your own rack."),
        Lesson.ADD: _("Play your tile. Which set does it fit?"),
        Lesson.RECOMBINE: _("Play all your tiles. Borrow one from the table to make a new set."),
        Lesson.SPLIT: _("Play all your tiles. Split the long run to make room."),
        Lesson.FREE_JOKER: _("Play all your tiles. Free the joker, and use it in a new set."),
    }[lesson]


def feedback(task: Task, mark: Mark) -> str:
    match mark.miss:
        case None:
            return " ".join([_("Well done!"), _why(task, mark)])
        case Miss.BREAKS_A_RULE if mark.verdict.reason is Reason.NOTHING_PLAYED:
            return _("Move a tile first.")
        case Miss.BREAKS_A_RULE if _begins_another_kind(task, mark):
            return " ".join([_("Those go together, but we need another kind."), question(task)])
        case Miss.BREAKS_A_RULE:
            return _why(task, mark)
        case Miss.WRONG_GUESS if task.kind is TaskKind.IS_SET:
            truth = _("The answer is yes.") if task.solution else _("The answer is no.")
            return " ".join([truth, _why(task, mark)])
        case Miss.WRONG_GUESS:
            return _("Good try! Watch what the joker turns into.")
        case Miss.NOTHING_LAID:
            return _("Move a tile first.")
        case Miss.OTHER_KIND:
            return " ".join([_("That is a good set, but not the kind we need."), question(task)])
        case Miss.OTHER_TILES:
            return _("That is a good set! Now try it with the tiles in the picture.")
        case Miss.TILES_LEFT:
            return _("Good so far! Now play the rest of your tiles.")


def _begins_another_kind(task: Task, mark: Mark) -> bool:
    """Two eights are a good start, but not when a run was asked for."""
    longer = tuple((*one.tiles, JOKER) for one in mark.verdict.sets)
    return task.kind is TaskKind.MAKE and check(task, longer).miss is Miss.OTHER_KIND


def _why(task: Task, mark: Mark) -> str:
    """About the set at fault, or the only set; else about the table as a whole."""
    verdict = mark.verdict
    if len(verdict.sets) == 1 and verdict.reason is None and not verdict.sets[0].order:
        return set_sentence(verdict.sets[0], task.rules)
    return fault_sentence(verdict, task.rules)


def mistake_name(reason: Reason) -> str:
    """For the adult."""
    return {
        Reason.TOO_SHORT: _("Fewer than three tiles"),
        Reason.TOO_LONG: _("Too many tiles in a set"),
        Reason.REPEATED_COLOUR: _("A colour twice in a group"),
        Reason.REPEATED_NUMBER: _("A number twice in a run"),
        Reason.MIXED_COLOURS: _("Mixed colours in a run"),
        Reason.GAP: _("A gap in a run"),
        Reason.WRAPS_AROUND: _("Counting on past the highest number"),
        Reason.NO_PATTERN: _("Tiles that do not go together"),
        Reason.TOO_MANY_JOKERS: _("Two jokers in a set"),
        Reason.NOT_OPENED: _("Playing before opening"),
        Reason.TILE_TAKEN: _("Taking a tile off the table"),
        Reason.JOKER_TAKEN: _("Keeping a freed joker"),
    }[reason]


def puzzle_question(level: int) -> str:
    if level < FIRST_LEVEL_APART:
        return _("Can you play all your tiles?")
    return _("Can you play all your tiles? You will have to take a set apart.")


def outlook(name: str, can: Sequence[Lesson], coming: Lesson | None) -> str:
    """For the adult. Of what the child can do, the two hardest say enough."""
    if coming is None:
        return _("{name} can make every kind of move, and is ready for the big ones.", name=name)
    if not can:
        return _(
            "{name} is just starting, and first learns to {next}.", name=name, next=_skill(coming)
        )
    return _(
        "{name} can {can}, and next learns to {next}.",
        name=name,
        can=listed(map(_skill, can[-2:])),
        next=_skill(coming),
    )


def _skill(lesson: Lesson) -> str:
    return {
        Lesson.GROUPS: _("make a group"),
        Lesson.RUNS: _("make a run"),
        Lesson.JOKER: _("use a joker"),
        Lesson.OPENING: _("open"),
        Lesson.ADD: _("add to a set"),
        Lesson.RECOMBINE: _("borrow a tile"),
        Lesson.SPLIT: _("split a run"),
        Lesson.FREE_JOKER: _("free the joker"),
    }[lesson]
