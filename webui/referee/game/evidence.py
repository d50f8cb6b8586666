"""Tables, and verdicts on turns, as the interface gives them."""

from collections.abc import Collection
from dataclasses import replace

from engine import Place, Reason, Rules, Status, Table, Verdict, judge_turn
from engine.play.story import Story, put_back, tell
from engine.play.suspects import origins, suspects_in
from vision import SeenTile
from webui.referee.game import seeing
from webui.referee.settings.options import rules_of
from webui.referee.tables.verdicts import judgement
from webui.schema.readings import Preview
from webui.schema.turns import (
    CompareRequest,
    MovedTile,
    MoveStory,
    PutBackStep,
    ShownSet,
    ShownTile,
    Side,
    Suspicion,
    TurnSet,
    TurnVerdict,
    UsedTactic,
)
from webui.storage.games.records import Record, SeenTable
from webui.words import games as words
from webui.words.i18n import _


def shown_sets(seen: SeenTable) -> tuple[ShownSet, ...]:
    rows = seen.layout.sets
    return tuple(ShownSet(tiles=tuple(map(_tile, row.tiles)), doubt=row.doubt) for row in rows)


def side_of(record: Record, seen: SeenTable, lost: Collection[int] = ()) -> Side:
    """`lost` holds the pictures that the store no longer has."""
    preview = None
    if (picture := seen.picture) and picture.id not in lost:
        url = f"/api/games/{record.id}/pictures/{picture.id}"
        preview = Preview(url=url, width=picture.width, height=picture.height)
    return Side(sets=shown_sets(seen), preview=preview)


def side_at(
    record: Record, count: int, lost: Collection[int] = (), *, table: Table | None = None
) -> Side:
    """The table after `count` entries, with the newest picture that shows it.

    Its sets are in the game's order, whichever way the picture was read. `table` amends it.
    """
    lying, tables = (
        record.states[count].table,
        (record.setup.seen, *(e.seen for e in record.entries)),
    )
    table = lying if table is None else table
    for number in range(count, -1, -1):
        seen = tables[number]
        if record.states[number].table != lying:
            break
        if seen and seen.picture and seen.picture.id not in lost:
            found = origins(seen.table, table)
            spots = {at: seen.layout.sets[was.set].tiles[was.tile] for at, was in found.items()}
            sets = (
                tuple(
                    ShownTile(tile=tile, outline=spots[at].outline or None if at in spots else None)
                    for at, tile in ((Place(index, place), t) for place, t in enumerate(tiles))
                )
                for index, tiles in enumerate(table)
            )
            return replace(side_of(record, seen), sets=tuple(ShownSet(tiles=row) for row in sets))
    return side_of(record, seeing.typed(table))


def compare(asked: CompareRequest) -> TurnVerdict:
    """The verdict on a turn with no game running."""
    rules, before = rules_of(asked), asked.before
    seen = seeing.recognising(seeing.given(asked), before)
    verdict = judge_turn(before, seen.table, rules, opened=asked.opened, unsure=seen.unsure)
    return turn_verdict(before, seen, verdict, rules)


def turn_verdict(
    before: Table, seen: SeenTable, verdict: Verdict, rules: Rules, *, pile: bool = True
) -> TurnVerdict:
    """`pile` says whether there is a tile left to draw."""
    judged = judgement(verdict, rules)
    sets = tuple(
        TurnSet.of(one, tiles=tuple(map(_tile, row.tiles)), doubt=row.doubt)
        for one, row in zip(judged.sets, seen.layout.sets, strict=True)
    )
    answer = TurnVerdict.of(judged, sets=sets)
    if seen.unsure:
        return answer
    story = tell(before, seen.table)
    answer = TurnVerdict.of(answer, **vars(move_story(story, legal=verdict.status is Status.VALID)))
    if verdict.reason is None:
        return replace(answer, rules=allowing_rules(story))
    if verdict.reason is Reason.NOTHING_PLAYED and not pile:
        answer = replace(answer, message=_("Play a tile from your rack, or pass."))
    return replace(
        answer,
        rules=(words.broken_rule(verdict.reason, rules, pile=pile),),
        suspects=tuple(
            Suspicion(before=one.before, after=one.after, tile=one.tile, instead=one.instead)
            for one in suspects_in(before, seen.table, verdict)
        ),
        put_back=tuple(
            PutBackStep(
                tile=step.tile,
                from_=step.source,
                to=step.target,
                set=step.table[step.target.set] if step.target else (),
                message=words.step_sentence(step),
            )
            for step in put_back(before, seen.table)
        ),
    )


def move_story(story: Story, *, legal: bool) -> MoveStory:
    tactics = story.tactics if legal else ()
    return MoveStory(
        from_rack=story.from_rack,
        played=story.played,
        taken_from=story.taken,
        moved=tuple(MovedTile(from_=shift.before, to=shift.after) for shift in story.shifts),
        tactics=tuple(UsedTactic(name=one, message=words.tactic_name(one)) for one in tactics),
    )


def allowing_rules(story: Story) -> tuple[str, ...]:
    new = [_("You may lay down sets from your own rack.")] if story.new_sets else []
    return (*new, *map(words.tactic_rule, story.tactics))


def _tile(seen: SeenTile) -> ShownTile:
    others = None if seen.sure else seen.alternatives
    return ShownTile(
        tile=seen.tile, outline=seen.outline or None, sure=seen.sure, alternatives=others
    )
