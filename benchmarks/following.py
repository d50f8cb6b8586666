"""Following whole games: whose each turn was, how soon the verdict comes, and what that costs.

    python -m benchmarks.following games [--first SEED] [--count N] [--fps N] [--slow] [--keep DIR]
    python -m benchmarks.following cost --against CHECKOUT [--video FILE]
    python -m benchmarks.following memory [--minutes N]

games   Rendered games through the real reader. Seeds below 5000 were tuned on.
        Delay is from the last hand leaving to the verdict, with the watcher's CPU time on one
        thread. `--fps` drops frames, as a slow computer does. With `--slow`, the children think
        before most reaches, for no steady time. With `--keep`, what was seen is used again.
cost    CPU time of `rummy follow`, over that of `rummy watch` in a checkout of version 0.1.0.
memory  One server's live table follows an hour of frames.

It exits with 1 if a figure misses its aim.
"""

import argparse
import os
import pickle
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from io import BytesIO
from itertools import accumulate, count
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import cv2
import numpy as np

from benchmarks.live import megabytes
from engine import Rules
from engine.play.events import Played, Recounted, Settings, kind_of
from engine.play.following.guess import size
from engine.play.hearing import Ask, Claim
from training.render.games import FPS, RenderedGame
from vision import Photo, Reader, Sight, Watcher
from webui.referee import live_table
from webui.referee.following.game import FollowedGame
from webui.referee.game.corrections import reassigned
from webui.referee.game.hearing import answer, tap
from webui.referee.game.questions import open_question
from webui.referee.racks import Racks
from webui.schema.hearings import Reply
from webui.server.app import create_app
from webui.storage.games.records import Player, Record, SeenTable, Setup, new_record
from webui.words.problems import Problem

ROOT = Path(__file__).resolve().parents[1]
LEAST_RIGHT, MOST_QUESTIONS, MOST_DELAY, MOST_COST, MOST_GROWTH = 0.99, 1, 0.5, 0.5, 1.1


@dataclass
class Watched:
    """What a watcher saw of a rendered game, and the truth."""

    about: str
    rules: Rules
    turns: list[tuple[int, str, int]]
    racks: tuple[int, ...]
    size: tuple[int, int]
    rests: list[tuple[float, Sight]]
    delays: list[float]


def watch(seed: int, reader: Reader, fps: float = FPS, *, slow: bool = False) -> Watched:
    game, watcher, rests, delays, free = RenderedGame(seed, slow=slow), Watcher(), [], [], 0.0
    read, waiting, due = partial(reader.read, inks=game.rules.inks), None, 0.0
    for seconds, pixels in game.frames():
        if game.hands_in_view:
            waiting = None
        elif waiting is None:
            waiting = seconds
        if seconds < due:
            continue
        due = seconds + 1 / fps
        photo, started = Photo.from_pixels(pixels), time.process_time()
        sight = watcher.see(photo, seconds, read)
        free = max(free, seconds) + time.process_time() - started
        if sight.changes:
            delays += [free - waiting] if sight.changed and rests and waiting is not None else []
            rests.append((seconds, sight))
    rests.append((seconds, watcher.see(photo, seconds, read, hurry=True)))
    seating = "side by side" if game.side_by_side else "apart"
    about = f"{game.players} {seating}, pile {game.pile}, {np.degrees(game.camera.tilt):.0f}°"
    racks, shape = tuple(map(len, game.script.racks)), (photo.width, photo.height)
    return Watched(about, game.rules, game.script.turns, racks, shape, rests, delays)


def _maker(seen: Watched, play: Played) -> int:
    """Who truly laid the last tile of this table."""
    lying = accumulate(tiles for _seat, _kind, tiles in seen.turns)
    return next(t[0] for t, n in zip(seen.turns, lying, strict=True) if n >= size(play.table))


def _gone_out(record: Record, table: SeenTable, seat: int) -> Record:
    """After a tap on *I'm out!*, and a yes to what that asks: any unclear tile is as read."""
    record = tap(record, Claim.OUT, table).record
    while record.hearing and (question := open_question(record)):
        choice = str(seat) if question.about in (Ask.WHO_PLAYED, Ask.WHO_IS_OUT) else "yes"
        reply = Reply(question=question.id, choice=choice, table=table.table)
        record = answer(record, reply).record
    return record


def score(seen: Watched) -> Counter[str]:
    """A turn is right if its seat, its kind and its number of tiles are, in the right order.

    A question is answered truly, and the turn that it was about does not count as right unasked.
    That goes for whether a player is out too. The page asks that once the table has been left
    alone for long: if a hand comes sooner, the question is overtaken, and is counted apart.
    """
    players = tuple(Player(name, "") for name in "ABCD"[: len(seen.racks)])
    game = FollowedGame(
        new_record(Setup(players, Settings(rules=seen.rules, players=len(players))))
    )
    photo, asked = Photo(np.zeros((60, 96, 3), np.uint8), *seen.size), set()
    racks, called_sure = Racks(asks=False), {}

    def written() -> Record:
        record, turns = game.written()[0], game.follower.turns
        called_sure.update(enumerate((one.sure for one in turns), len(record.entries) - len(turns)))
        return record

    starts = [reach.start for _, sight in seen.rests for reach in sight.reaches]
    unsaid = set()
    for seconds, sight in seen.rests:
        game.see(racks.out_of(sight, photo)[0], photo, seconds)
        if number := (record := written()).in_doubt:
            play = record.entries[number - 1].event
            asked.add(size(play.table))
            with suppress(Problem):
                game.catch_up(reassigned(record, number, _maker(seen, play)))
        if game.follower.maybe_out is not None and game.seen:
            waited = not any(0 < start - seconds < game.follower.long_wait for start in starts)
            (asked if waited else unsaid).add(lying := size(game.seen.table))
            if waited and lying == sum(tiles for _seat, _kind, tiles in seen.turns):
                with suppress(Problem):  # any other question leaves the game without a winner
                    game.catch_up(_gone_out(written(), game.seen, seen.racks.index(0)))
    game.follower.finish()
    record = written()
    steps = zip(record.entries, record.states, record.states[1:], strict=False)
    turns = (step for step in steps if not isinstance(step[0].event, Recounted))
    told = [(one.event.seat, str(kind_of(one.event)), a.growth(b.table)) for one, a, b in turns]
    sure = [called_sure.get(number, False) for number in range(len(told))]

    def worth(found: tuple[int, ...]) -> tuple[int, int, int]:
        return sum(told[n][2] > 0 for n in found), len(found), sum(sure[n] for n in found)

    @cache
    def matched(n: int, m: int) -> tuple[int, ...]:
        """The most told turns that are true. Of like ones too many, the unsure are the wrong.

        A true play comes first: draws that are told on the wrong side of it are what is wrong.
        """
        if n == len(told) or m == len(seen.turns):
            return ()
        both = [(n, *matched(n + 1, m + 1))] if told[n] == seen.turns[m] else []
        options = [*both, matched(n + 1, m), matched(n, m + 1)]
        return max(options, key=worth)

    right = matched(0, 0)
    return Counter(
        {
            "games": 1,
            "turns": len(seen.turns),
            "right unasked": sum(
                not (told[n][2] and size(record.states[n + 1].table) in asked) for n in right
            ),
            "not sure": sure.count(False),
            "wrong": len(told) - len(right),
            "wrong and sure": sum(sure[n] for n in range(len(told)) if n not in right),
            "questions": len(asked),
            "questions overtaken": len(unsaid - asked),
            "games with more questions": len(asked) > MOST_QUESTIONS,
            "right counts": record.game.racks == seen.racks,
            "right winners": record.game.winners == (seen.racks.index(0),),
        }
    )


def games(seeds: range, fps: float, keep: Path | None, slow: bool) -> bool:
    total, delays, reader = Counter[str](), [], Reader()
    for seed in seeds:
        kept = keep / f"{seed}{'-slow' * slow}.pickle" if keep else None
        if kept and kept.exists():
            seen = pickle.loads(kept.read_bytes())
        else:
            seen = watch(seed, reader, fps, slow=slow)
            if kept:
                kept.write_bytes(pickle.dumps(seen))
        counts = score(seen)
        print(f"  {seed} ({seen.about}): {_said(counts - Counter(games=1))}", flush=True)
        total.update(counts)
        delays += seen.delays
    usual, late = np.percentile(delays, [50, 90])
    print(f"{_said(total)}\ndelay: median {usual:.2f} s, nine in ten within {late:.2f} s")
    return (
        total["right unasked"] >= LEAST_RIGHT * total["turns"]
        and not total["wrong and sure"] + total["games with more questions"]
        and total["right winners"] == total["games"]
        and usual <= MOST_DELAY
    )


def _said(counts: Counter[str]) -> str:
    return ", ".join(f"{int(number)} {name}" for name, number in counts.items())


def cost(video: Path, checkout: Path) -> bool:
    def seconds(folder: Path, *words: str) -> float:
        command = [sys.executable, "-m", "webui", *words, str(video), "--rules", "kids-small"]
        before = sum(os.times()[2:4])  # of the children
        env = os.environ | {"PYTHONPATH": str(folder)}
        subprocess.run(command, cwd=folder, env=env, check=True, capture_output=True)
        return sum(os.times()[2:4]) - before

    follows, watches = seconds(ROOT, "follow", "--players", "A,B,C"), seconds(checkout, "watch")
    print(f"follow {follows:.1f} s, watch {watches:.1f} s: {follows / watches:.2f}")
    return follows <= MOST_COST * watches


def memory(minutes: float) -> bool:
    """Hands lay tiles, and then take them back, as the start of a game runs to and fro."""
    game, clip = RenderedGame(100), []
    for seconds, pixels in game.frames():
        if seconds > game.hands_leave[5] + 1:
            break
        clip.append((seconds, cv2.imencode(".jpg", pixels)[1].tobytes()))
    lap = 2 * clip[-1][0] + 60  # and a child thinks for a minute, in which a page sends nothing
    clip += [(2 * clip[-1][0] + 0.1 - seconds, jpeg) for seconds, jpeg in reversed(clip)]
    laps, sizes, now = round(minutes * 60 / lap), [], 0.0
    with TemporaryDirectory() as folder, patch.object(live_table, "monotonic", lambda: now):
        client = create_app(Path(folder)).test_client()
        asked = {"players": ["A", "B", "C"], "inks": "".join(game.rules.inks)}
        path = f"/api/games/{client.post('/api/games', json=asked).json['id']}/live/frames"
        for start in count(0, lap):
            for seconds, jpeg in clip:
                now, photo = start + seconds, (BytesIO(jpeg), "frame")
                data = {"device": "a", "follow": "true", "photo": photo}
                if "following" not in (state := client.post(path, data=data).json):
                    raise SystemExit(f"The frame was not followed: {state}")
            sizes.append(megabytes(os.getpid()))
            if len(sizes) >= laps:
                break
    early, late = max(sizes[: laps // 5 + 1]), sizes[-1]
    print(f"{laps * len(clip)} frames: {early:.0f} MB in the first fifth, {late:.0f} at the end")
    return late < MOST_GROWTH * early


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=["games", "cost", "memory"])
    parser.add_argument("--first", type=int, default=5000)
    parser.add_argument("--count", type=int, default=30)
    parser.add_argument("--fps", type=float, default=FPS)
    parser.add_argument("--slow", action="store_true")
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--video", type=Path, default=ROOT.parent / "shared/videos/drawn-game.mp4")
    parser.add_argument("--against", type=Path)
    parser.add_argument("--minutes", type=float, default=60)
    given = parser.parse_args()
    cv2.setNumThreads(1)
    if given.part == "games":
        seeds = range(given.first, given.first + given.count)
        return games(seeds, given.fps, given.keep, given.slow)
    if given.part == "memory":
        return memory(given.minutes)
    return cost(given.video.resolve(), given.against or parser.error("name --against"))


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
