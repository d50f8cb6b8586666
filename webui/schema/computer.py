"""The referee as a program on the family's computer."""

from webui.schema.model import Model


class ComputerState(Model):
    #: The data folder, by which a second start knows that this is the referee it would be.
    data: str
    #: Whether the start opened a browser, and no shortcut was asked for since.
