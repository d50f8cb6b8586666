"""Turns what was seen at a table into turns, and says how sure it is whose they were.

    follower = Follower(game)
    follower.see(Deed(seconds=4.0, arms=(arm,), sign=Sign.SMALLER))
    follower.turns  # the starter drew

No single sign is trusted. Several guesses at the game so far are kept, each weighed by how well it
explains every arm, pile and table, so that what comes later may still change whose a turn was.
"""

from engine.play.following.belief import Followed
from engine.play.following.deeds import Arm, Deed, Otherwise, Sign
from engine.play.following.follower import Follower
from engine.play.following.guess import Turn, same

__all__ = ["Arm", "Deed", "Followed", "Follower", "Otherwise", "Sign", "Turn", "same"]
