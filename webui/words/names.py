"""What will do as the name of a child, a player or a box."""

import unicodedata

#: Letters and symbols by their category, that draw nothing: Hangul fillers, the Braille blank, the
#: object replacement, Egyptian blanks and the null notehead.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\ufffc\U00013441\U00013442\U0001d159"


def is_visible(name: str) -> bool:
    """Whether it holds anything but spaces, controls, blanks and marks with nothing to sit on."""
    return any(unicodedata.category(one)[0] in "LNPS" and one not in _BLANKS for one in name)
