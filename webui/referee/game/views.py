"""Games, their history and their disputes as the interface gives them."""

from engine import Reason, Rules, Status, Table, Verdict, format_table
from engine.play.events import Drew, Passed, Played
from engine.play.story import Story, put_back, tell
from engine.play.suspects import suspects
from webui.referee.game import words
from webui.referee.options import rules_from
from webui.referee.seen import SeenTable, Spot
from webui.referee.verdicts import Json, verdict_json
from webui.storage.games.encoding import kind_of
from webui.storage.games.records import Record
from webui.storage.games.store import Store
from webui.words.i18n import _
from webui.words.problems import Problem
from webui.words.sentences import ruling_note


def game_json(record: Record) -> Json:
    game = record.game
    return {
        "id": record.id,
        "players": [
            {"name": player.name, "tiles": tiles, "opened": opened, "picture": player.picture}
            for player, tiles, opened in zip(
                record.setup.players, game.racks, game.opened, strict=True
            )
        ],
        "turn": game.turn,
        "to_play": game.to_play,
        "pile": game.pile,
        "table": format_table(game.table),
        "winners": game.winners,
        "revision": record.revision,
        "confirmed": record.confirmed,
        "next": record.sequel,
        "options": usable_options(record),
        "area": record.area,
        "last": entry_json(record, len(record.entries)) if record.entries else None,
    }


def usable_options(record: Record) -> dict[str, object]:
    """The game's options. It outlives a learned box that was deleted, and keeps that box's inks."""
    options = record.setup.options
    try:
        rules_from(options)
    except Problem:
        del options["tiles"]
    return options


def entry_json(record: Record, number: int) -> Json:
    """One line of the timeline."""
    event = record.entries[number - 1].event
    before, after = record.states[number - 1 : number + 1]
    story = tell(before.table, after.table) if before.table != after.table else tell((), ())
    return {
        "number": number,
        "kind": kind_of(event),
        "seat": getattr(event, "seat", None),
        "message": words.entry_sentence(record, number),
        **_story_json(story, legal=isinstance(event, Played)),
    }


def dispute_json(store: Store, record: Record, number: int) -> Json:
    """An entry with the table before and after it, and what was said of it then."""
    entry, rules = record.entries[number - 1], record.game.rules
    before, after = record.states[number - 1 : number + 1]
    said = []
    if entry.overruled:
        said = [words.broken_rule(entry.overruled, rules)]
    elif isinstance(entry.event, Played):
        said = _allowing_rules(tell(before.table, after.table))
    elif isinstance(entry.event, Drew | Passed):
        said = [words.broken_rule(Reason.NOTHING_PLAYED, rules)] if before.pile else []
    return entry_json(record, number) | {
        "status": Status.INVALID if entry.overruled else Status.VALID,
        "reason": entry.overruled,
        "rules": said,
        "notes": [ruling_note(ruling) for ruling in entry.rests_on],
        "before": side_json(store, record, number - 1),
        "after": side_json(store, record, number),
    }


def side_json(store: Store, record: Record, count: int) -> Json:
    """The table after `count` entries, with its picture if there is one."""
    table, picture = record.states[count].table, store.picture_at(record, count)
    sets = [{"tiles": [{"tile": str(tile)} for tile in tiles]} for tiles in table]
    if picture is None:
        return {"sets": sets, "preview": None}
    sets = [
        {"tiles": [_spot_json(Spot(t, outline=o)) for t, o in zip(tiles, outlines, strict=True)]}
        for tiles, outlines in zip(table, picture.outlines, strict=True)
    ]
    url, (width, height) = f"/api/games/{record.id}/pictures/{picture.id}", picture.size
    return {"sets": sets, "preview": {"url": url, "width": width, "height": height}}


def turn_json(before: Table, sight: SeenTable, verdict: Verdict, rules: Rules) -> Json:
    """A verdict on a turn, with the evidence for it."""
    answer = verdict_json(verdict, rules)
    for judged, row in zip(answer["sets"], sight.rows, strict=True):
        judged["tiles"] = [_spot_json(spot) for spot in row.spots]
        if row.doubt:
            judged["doubt"] = row.doubt
    if sight.unsure:
        return answer
    story = tell(before, sight.table)
    answer |= _story_json(story, legal=verdict.status is Status.VALID)
    if verdict.reason is None:
        return answer | {"rules": _allowing_rules(story)}
    blamed = {index for index, one in enumerate(verdict.sets) if one.status is Status.INVALID}
    blamed |= {place.set for place in verdict.at}
    return answer | {
        "rules": [words.broken_rule(verdict.reason, rules)],
        "suspects": [
            {"before": one.before, "after": one.after, "tile": one.tile, "instead": one.instead}
            for one in suspects(before, sight.table, blamed)
        ],
        "put_back": [
            {
                "tile": str(step.tile),
                "from": step.source,
                "to": step.target,
                "set": [str(tile) for tile in step.table[step.target.set]] if step.target else [],
                "message": words.step_sentence(step),
            }
            for step in put_back(before, sight.table)
        ],
    }


def _story_json(story: Story, *, legal: bool) -> Json:
    tactics = story.tactics if legal else ()
    return {
        "from_rack": [str(tile) for tile in story.from_rack],
        "played": story.played,
        "taken_from": story.taken,
        "moved": [{"from": shift.before, "to": shift.after} for shift in story.shifts],
        "tactics": [{"name": tactic, "message": words.tactic_name(tactic)} for tactic in tactics],
    }


def _allowing_rules(story: Story) -> list[str]:
    new = [_("You may lay down sets from your own rack.")] if story.new_sets else []
    return new + [words.tactic_rule(tactic) for tactic in story.tactics]


def _spot_json(spot: Spot) -> Json:
    answer: Json = {"tile": str(spot.tile)}
    if spot.outline:
        answer["outline"] = spot.outline
    if not spot.sure:
        answer |= {"sure": False, "alternatives": [str(tile) for tile in spot.alternatives]}
    return answer
