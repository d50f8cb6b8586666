"""Which of the screens at one table speaks."""

from webui.schema.model import Model


class VoiceCall(Model):
    device: str
    #: Whether it has a voice, and is neither muted nor waiting for its first tap.
    able: bool
    #: Whether it was tapped since its last call.
    tapped: bool = False
    #: What it would say now, if anything.
    text: str = ""


class VoiceAnswer(Model):
    #: Whether another device is the one that speaks.
    elsewhere: bool
    #: What this device is to say, in order.
    say: tuple[str, ...]
