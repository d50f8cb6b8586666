"""The open question as screens draw it: its words, the answers on offer and what to look at."""

from engine import Place
from engine.play.events import Drew, Passed
from engine.play.hearing import Ask, Question
from engine.play.story import tell
from engine.play.suspects import Suspect
from webui.referee.game.asking import game_before, next_step
from webui.referee.game.evidence import side_at, side_of
from webui.referee.game.misreadings import UnsureSet, WholeTable
from webui.referee.tables.readings import advice_on
from webui.schema.hearings import Choice, Exhibit, OpenQuestion
from webui.schema.turns import Side
from webui.schema.verdicts import OtherBox
from webui.storage.games.records import Hearing, Record, SeenTable
from webui.words.i18n import _, ngettext
from webui.words.sentences import tile_name


def open_question(record: Record) -> OpenQuestion | None:
    """A tap's question comes before one about a turn that is already in the history."""
    hearing = record.hearing
    if hearing is None and record.assumed:
        return _about_draw(record, record.assumed)
    if hearing is None:
        return _about_entry(record, record.in_doubt) if record.in_doubt else None
    step = next_step(record, hearing)
    if isinstance(step, Question):
        return _about_players(record, hearing, step)
    if isinstance(step, OtherBox):
        use = Choice(value="yes", label=_("Play with classic tiles"), icon="box")
        choices = (use, _yes_or_no()[1])
        return OpenQuestion(
            id=hearing.id, form="choice", about="box", message=step.message, choices=choices
        )
    if hearing.seen and isinstance(step, Suspect):
        return _about_spot(record, hearing, hearing.seen, step)
    if hearing.seen and isinstance(step, UnsureSet | WholeTable):
        return _about_reading(record, hearing, hearing.seen, step)
    return None


def _about_draw(record: Record, number: int) -> OpenQuestion:
    game = record.states[number - 1]
    message, choices = _wording(record, Question(Ask.DREW, game))
    skipped = Choice(value="no", label=_("No, was skipped"), icon="invalid")
    return OpenQuestion(
        id=f"draw-{number}-{game.to_play}",
        form="choice",
        about=Ask.DREW,
        message=message,
        choices=(choices[0], skipped),
        seat=game.to_play,
        aside=True,
    )


def _about_entry(record: Record, number: int) -> OpenQuestion:
    before, after = record.states[number - 1 : number + 1]
    played = not isinstance(record.entries[number - 1].event, Drew | Passed)
    places = tell(before.table, after.table).played
    return OpenQuestion(
        id=f"turn-{number}",
        form="choice",
        about=Ask.WHO_PLAYED if played else Ask.WHO_DREW,
        message=_("Who played these tiles?") if played else _("Who drew a tile?"),
        choices=_faces(record),
        exhibits=_showing(side_at(record, number), places),
        aside=True,
    )


def _about_reading(
    record: Record, hearing: Hearing, seen: SeenTable, step: UnsureSet | WholeTable
) -> OpenQuestion:
    one = isinstance(step, UnsureSet)
    only = (step.index,) if isinstance(step, UnsureSet) else tuple(range(len(seen.table)))
    return OpenQuestion(
        id=hearing.id,
        form="doubt" if one else "table",
        about="reading",
        message=_("Help me look") if one else _("Did I read a tile wrong? Tap it."),
        exhibits=(Exhibit.of(side_of(record, seen), only=only),),
        tips=advice_on(seen.layout) if one else (),
    )


def _about_spot(record: Record, hearing: Hearing, seen: SeenTable, spot: Suspect) -> OpenQuestion:
    table = game_before(record, hearing).table
    before, now = side_at(record, len(record.entries), table=table), side_of(record, seen)
    message, asked = _("Do these tiles still lie as before?"), tell(table, seen.table).taken
    if spot.tile:
        tile = tile_name(table[spot.tile.set][spot.tile.tile])
        message, asked = _("Is this tile still there: {tile}?", tile=tile), (spot.tile,)
    earlier = Choice(value="earlier", label=_("You read it wrong before"), hold=True)
    around = []
    if before.preview and now.preview:  # where those sets would be, if the camera has not moved
        across = now.preview.width / before.preview.width
        down = now.preview.height / before.preview.height
        outlines = (one.outline for index in spot.before for one in before.sets[index].tiles)
        around = [tuple((x * across, y * down) for x, y in one) for one in outlines if one]
    return OpenQuestion(
        id=hearing.id,
        form="choice",
        about="still_there",
        message=message,
        choices=(*_yes_or_no(), *([earlier] if spot.instead else [])),
        exhibits=(
            Exhibit.of(before, caption=_("Before"), only=spot.before, asked=asked),
            Exhibit.of(
                now,
                caption=_("Now"),
                only=spot.after,
                asked=(spot.instead,) if spot.instead else (),
                around=tuple(around),
            ),
        ),
    )


def _about_players(record: Record, hearing: Hearing, question: Question) -> OpenQuestion:
    now = side_of(record, hearing.seen) if hearing.seen else Side(sets=(), preview=None)
    exhibits = _showing(now, question.places)
    if question.ask in (Ask.IS_IT_BACK, Ask.WAS_TAKEN_BACK, Ask.IS_IT_UNCHANGED):
        before = side_at(record, len(record.entries))
        exhibits = (Exhibit.of(before, only=tuple(range(len(before.sets)))),)
    message, choices = _wording(record, question)
    return OpenQuestion(
        id=hearing.id,
        form="tiles" if question.ask is Ask.WHICH_TILES else "choice",
        about=question.ask,
        message=message,
        choices=choices,
        seat=question.seat,
        exhibits=() if question.ask is Ask.DREW else exhibits,
    )


def _wording(record: Record, question: Question) -> tuple[str, tuple[Choice, ...]]:
    game, faces = question.game, _faces(record)
    seat = game.to_play if question.seat is None else question.seat
    name = record.name(seat)
    match question.ask:
        case Ask.WHO_PLAYED:
            return _("Who played these tiles?"), faces
        case Ask.WHO_DREW:
            return _("Who drew a tile?") if game.pile else _("Who passed?"), faces
        case Ask.WHO_IS_OUT:
            return _("Who is out?"), faces
        case Ask.WHOSE_FAULT:
            nobody = Choice(value="nobody", label=_("We don't know"), icon="unsure")
            return _("Something is not right yet. Whose move was this?"), (*faces, nobody)
        case Ask.WHOSE_TILES:
            pile = Choice(value="nobody", label=_("Pile"), icon="draw")
            if count := len(question.places):
                message = ngettext("Whose tile was this?", "Whose tiles were these?", count)
                return message, (*faces, pile)
            return _("Who has what left the table?"), (*faces, pile)
        case Ask.DREW:
            drew = Choice(value="yes", label=_("Yes, drew a tile"), icon="draw")
            passed = Choice(value="yes", label=_("Yes, passed"), icon="skip")
            played = Choice(value="no", label=_("No, played tiles"), icon="tiles")
            waits = _("No, it is still {name}'s turn", name=name)
            rest = (
                *[played][: len(question.places)],
                Choice(value="cancel", label=waits, icon="clock"),
            )
            if game.pile:
                return _("Did {name} draw?", name=name), (drew, *rest)
            return _("Did {name} pass?", name=name), (passed, *rest)
        case Ask.WHICH_TILES:
            return _("Tap the tiles that {name} played", name=name), ()
        case Ask.ONLY_THESE:
            return _("Did {name} play exactly these tiles?", name=name), _yes_or_no()
        case Ask.JUST_NOW:
            return _("Did {name} play all of these just now?", name=name), _yes_or_no()
        case Ask.WHO_FIRST:
            return _("Who was the first to play any of these?"), faces
        case Ask.WHO_NEXT:
            return _("Who played next?"), faces
        case Ask.HOW_MANY:
            counts = (
                Choice(value=str(n), label=ngettext("{n} tile", "{n} tiles", n), icon="tiles")
                for n in question.counts
            )
            return _("How many tiles does {name} have?", name=name), tuple(counts)
        case Ask.IS_IT_UNCHANGED:
            show = Choice(value="cancel", label=_("No, I will tap my own face"), icon="invalid")
            return _("Does the table still look like this?"), (_yes_or_no()[0], show)
        case Ask.IS_IT_BACK:
            return _("First put the table back. Does it look like this?"), _yes_or_no()
        case Ask.WAS_TAKEN_BACK:
            return _("Did {name} put the table back like this?", name=name), _yes_or_no()
        case Ask.RACK_EMPTY:
            message = ngettext(
                "I count {n} tile for {name}. Is the rack really empty?",
                "I count {n} tiles for {name}. Is the rack really empty?",
                game.racks[seat],
                name=name,
            )
            empty = Choice(value="yes", label=_("Yes, it is empty"), hold=True)
            return message, (empty, _yes_or_no()[1])


def _showing(side: Side, places: tuple[Place, ...]) -> tuple[Exhibit, ...]:
    only = tuple(sorted({place.set for place in places}))
    return (Exhibit.of(side, only=only, asked=places),) if only else ()


def _faces(record: Record) -> tuple[Choice, ...]:
    players = enumerate(record.setup.players)
    return tuple(Choice(value=str(seat), label=player.name, seat=seat) for seat, player in players)


def _yes_or_no() -> tuple[Choice, Choice]:
    yes = Choice(value="yes", label=_("Yes"), icon="valid")
    return yes, Choice(value="no", label=_("No"), icon="invalid")
