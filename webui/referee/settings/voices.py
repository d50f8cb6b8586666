"""One voice in the room: of the screens that show one table, the one last tapped speaks."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
from time import monotonic

from webui.referee.live.changes import Changes
from webui.schema.voices import VoiceAnswer, VoiceCall

#: Seconds without a call after which a device has gone, unless it listens for its turn to speak.
GONE = 4.0
#: Seconds within which the same words from another screen are about the same thing.
ECHO = 6.0
#: Sentences that are remembered, for all tables together.
MAX_SENTENCES = 200


@dataclass(frozen=True, slots=True)
class _Device:
    room: str
    language: str
    called: float
    tapped: float


@dataclass(slots=True)
class _Sentence:
    room: str
    language: str
    text: str
    since: float
    #: The devices that have asked for it.
    devices: set[str]
    spoken: bool = False


class Voices:
    def __init__(self, changes: Changes, clock: Callable[[], float] = monotonic) -> None:
        self._changes, self._clock = changes, clock
        self._lock = Lock()
        self._able: dict[str, _Device] = {}
        self._sentences: deque[_Sentence] = deque(maxlen=MAX_SENTENCES)

    def call(self, room: str, call: VoiceCall, language: str) -> VoiceAnswer:
        with self._lock:
            now = self._clock()
            speaker = self._speaker(room, call, language, now)
            recent = [
                sentence
                for sentence in self._sentences
                if (sentence.room, sentence.language) == (room, language)
                and now - sentence.since < ECHO
            ]
            echoed = [s for s in recent if s.text == call.text and call.device not in s.devices]
            if echoed:
                echoed[0].devices.add(call.device)
            elif call.text:
                recent.append(_Sentence(room, language, call.text, now, {call.device}))
                self._sentences.append(recent[-1])
            due = [s for s in recent if not s.spoken] if speaker == call.device else []
            for sentence in due:
                sentence.spoken = True
        elsewhere = speaker not in (None, call.device)
        if call.tapped or (call.text and elsewhere):
            self._changes.announce(f"/api/voices/{room}")
        return VoiceAnswer(elsewhere=elsewhere, say=tuple(sentence.text for sentence in due))

    def _speaker(self, room: str, call: VoiceCall, language: str, now: float) -> str | None:
        """The next words most likely answer the last tap, so they come from where it was."""
        known = self._able.pop(call.device, None)
        self._able = {
            name: one
            for name, one in self._able.items()
            if now - one.called < GONE or self._changes.is_watched(f"/api/voices/{one.room}/{name}")
        }
        if call.able:
            tapped = known.tapped if known and not call.tapped else now
            self._able[call.device] = _Device(room, language, now, tapped)
        here = [(one.tapped, name) for name, one in self._able.items() if one.room == room]
        return max(here)[1] if here else None
