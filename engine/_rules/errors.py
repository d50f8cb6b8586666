"""Errors for input that cannot be used. A move that breaks a rule is a verdict, not an error."""


class InputError(ValueError):
    """Input that cannot be used.

    `code` names the cause and `word` holds what was given, as typed, so that a page can word the
    message in its own language. `str()` is plain English.
    """

    def __init__(self, code: str, word: str, message: str) -> None:
        super().__init__(code, word, message)
        self.code = code
        self.word = word

    def __str__(self) -> str:
        return str(self.args[2])


class ParseError(InputError):
    """Text that is no table.

    Codes: `unknown_word`, `ambiguous_letter`, `ambiguous_comma`, `ambiguous_dash`,
    `ambiguous_bullet`, `missing_number`, `missing_colour`, `bad_number`, `too_many_tiles`,
    `text_too_long`, `not_text`.
    """


class RulesError(InputError):
    """Rules that do not exist. Codes: `unknown_rules`, `unknown_house_rule`, `bad_inks`."""
