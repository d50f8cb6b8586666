from random import Random

import pytest

from engine import ParseError, format_table, format_tiles, judge_table, parse_table, parse_tiles


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", ""),
        (" | \n", ""),
        ("r3 r4 r5|b7 g7 j", "R3 R4 R5 | B7 G7 J"),
        ("R3,R4, R5,", "R3 R4 R5"),
        ("R3, R4, R5 | B7, G7", "R3 R4 R5 | B7 G7"),
        ("R3 R4 R5, B7 G7", "R3 R4 R5 | B7 G7"),
        ("\ufeffR3 R4 R5\r\n\r\nB7 G7 J\r\n", "R3 R4 R5 | B7 G7 J"),
        ("R3; B4 / G5", "R3 | B4 | G5"),
        ("3R 10b K13", "R3 B10 K13"),
        ("red 3, 4 blue, Green5, orange-6, BLACK 7", "R3 B4 G5 Y6 K7"),
        ("rojo 3 azul 3 verde 3 amarillo 3 negro 3", "R3 B3 G3 Y3 K3"),
        ("rood 3 blauw 3 groen 3 geel 3 zwart 3", "R3 B3 G3 Y3 K3"),
        ("joker Comodín comodin comodi\u0301n *", "J J J J J"),
        ("R3R4*R6", "R3 R4 J R6"),
        ("R3\u00a0R4\tR14", "R3 R4 R14"),
        ("red 3 4 5", "R3 R4 R5"),
        ("red 3 J 5, 6 7 8 azul; R1, 2, 3", "R3 J R5 | B6 B7 B8 | R1 R2 R3"),
        ("7 red blue green | rood blauw joker 2", "R7 B7 G7 | R2 B2 J"),
        ("**red 3 4 5** | **B7", "R3 R4 R5 | J J B7"),
        ("R3 R4 R5.", "R3 R4 R5"),
        ("R3 R4 R5. B7 G7 J.\nY1. Y2. Y3.", "R3 R4 R5 | B7 G7 J | Y1 Y2 Y3"),
        ("  ✓ [R3!] [R4] [R5] | [B7?][G7] [J].", "R3 R4 R5 | B7 G7 J"),
        ("R3-R4-R5 | R1-R2 | R3-B7", "R3 R4 R5 | R1 R2 | R3 B7"),
        ("R3-J-R5 | red 3-5-7", "R3 J R5 | R3 R5 R7"),
        ("- R3 R4\n• * B7\n3. G1 G2\n4) Y1", "R3 R4 | J B7 | G1 G2 | Y1"),
        ("* R3 R4 | * B7 G7\nY1 Y2 Y3", "J R3 R4 | J B7 G7 | Y1 Y2 Y3"),
    ],
)
def test_table_as_typed(typed, meant):
    assert format_table(parse_table(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "code", "word"),
    [
        ("R3 purple4", "unknown_word", "purple4"),
        ("R3 - R5", "unknown_word", "-"),
        ("R3 \ud800", "unknown_word", "?"),
        pytest.param("x" * 99, "unknown_word", "x" * 40 + "…", id="long word"),
        ("A3 R4", "ambiguous_letter", "A3"),
        ("R3 R4 R5, B7", "ambiguous_comma", "R5"),
        ("R3 R4, R5 R6", "ambiguous_comma", "R4"),
        ("B7 G7 7", "missing_colour", "7"),
        ("red 3 4 5, 6 7 8", "missing_colour", "6"),
        ("R3-R5", "ambiguous_dash", "R3-R5"),
        ("B1 B2 | red 8\u20136 9", "ambiguous_dash", "8\u20136"),
        ("3r-red5", "ambiguous_dash", "3r-red5"),
        ("R3..R5", "unknown_word", "R3..R5"),
        ("[R3 R4 R5] [B7 G7 J]", "unknown_word", "[R3"),
        ("* R3 R4\r\n\r\n * B7 G7", "ambiguous_bullet", "*"),
        ("3 R4", "missing_colour", "3"),
        ("J5 R4", "missing_colour", "J5"),
        ("R3 Blue", "missing_number", "Blue"),
        ("red joker", "missing_number", "red"),
        ("R0", "bad_number", "R0"),
        ("R345", "bad_number", "R345"),
        pytest.param("R1 " * 301, "too_many_tiles", "301", id="301 tiles"),
        pytest.param(" " * 70_000, "text_too_long", "70000", id="long text"),
        (["R1"], "not_text", "list"),
    ],
)
def test_error_names_the_word(typed, code, word):
    with pytest.raises(ParseError) as caught:
        parse_table(typed)
    assert (caught.value.code, caught.value.word) == (code, word)
    assert word in str(caught.value)


def test_the_largest_table_is_judged():
    assert judge_table(parse_table("R1 " * 300)).reason == "too_many_copies"


def test_a_rack_has_no_sets_to_be_ambiguous_about():
    assert format_tiles(parse_tiles("R3 R4 R5, B7 | J")) == "R3 R4 R5 B7 J"


def assert_parsed_or_refused(text):
    try:
        table = parse_table(text)
    except ParseError as error:
        assert error.word
        assert str(error).encode()
    else:
        assert parse_table(format_table(table)) == table
        assert len(judge_table(table).sets) == len(table)


def test_any_text_is_parsed_or_refused():
    random = Random(0)
    for _ in range(1000):
        limit = random.choice([0x80, 0x400, 0x10000, 0x110000])
        assert_parsed_or_refused("".join(chr(random.randrange(limit)) for _ in range(3)))


def test_mutated_table_is_parsed_or_refused():
    random = Random(1)
    for _ in range(1000):
        text = list("R3 R4 J | 7b, green 7, comodín\nY9 Y10 Y1")
        for _ in range(random.randint(1, 4)):
            at = random.randrange(len(text))
            text[at : at + random.randint(0, 2)] = random.choice(
                ["", *"RJK019 ,.[]|*-\n\0²٣İ\u0301"]
            )
        assert_parsed_or_refused("".join(text))
