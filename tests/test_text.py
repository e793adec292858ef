"""Bytes become the text that was typed, however little it looks like prose."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from affray._text import decode

MARK = "\ufeff"
FORMS = [
    *(("", name) for name in ("utf-8", "utf-16-le", "utf-16-be")),
    *((MARK, name) for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")),
]
MAP = "rows = '''\n" + "##..~~#.:=%.#~#.\n" * 300 + "'''\n"
WESTERN = {
    "tiny": "#é",
    "a map": f"{MAP}name = 'Zoë'",
    "one accent, far in": "hp = 20\n" * 5000 + "name = 'Zoë'\n" + "hp = 20\n" * 5000,
    "a rule of signs": "#" * 78 + "\nname = 'Ærø, 5 €'",
    "signs alone": "# " + "×" * 400,
    "one line of JSON": '{"name":"“é”"}',
    "a no-break space first": "\u00a0a=1",
    "Ctrl-Z": "name = 'é'\n\x1a",
    "declared as UTF-8": "# coding: utf-8\nname = 'é'",
    "declared as UTF-16": "# coding: utf-16-le\nname = 'é'",
    "declared as Windows-1252": "# coding: cp1252\nname = 'é'",
}
TEXTS = WESTERN | {
    "empty": "",
    "one letter": "a",
    "ASCII": MAP,
    "Chinese": "#" + "一二三最勇者" * 200,
    "Cyrillic": "#" + "Дракон" * 200,
    "emoji": "name = '" + "🐉⚔️🔥" * 200 + "'",
}


@pytest.mark.parametrize(("mark", "encoding"), FORMS)
def test_unicode_is_read_without_a_warning(mark, encoding):
    for name, text in TEXTS.items():
        assert decode((mark + text).encode(encoding)) == (text, []), name


@pytest.mark.parametrize("name", WESTERN)
@pytest.mark.parametrize("padding", ["", " "])
def test_windows_1252_of_odd_or_even_length_is_read_with_a_warning(name, padding):
    text, [warning] = decode((WESTERN[name] + padding).encode("cp1252"))
    assert text == WESTERN[name] + padding and "Windows-1252" in warning


@given(
    st.sampled_from("#[{a \n"), st.text(st.characters(codec="utf-8", exclude_characters="\0\r")), st.sampled_from(FORMS)
)
def test_any_text_comes_back(first, rest, form):
    mark, encoding = form
    assert decode((mark + first + rest).encode(encoding)) == (first + rest, [])


@pytest.mark.parametrize(
    ("mark", "encoding"), [(MARK, "utf-8"), (MARK, "utf-16-be"), ("", "utf-16-le"), ("", "cp1252")]
)
def test_a_file_that_the_library_decodes_lazily(mark, encoding):
    text = "#.~" * 3_400_000 + "Zoë!"
    assert decode((mark + text).encode(encoding))[0] == text


def test_line_ends():
    assert decode(b"a\r\nb\rc\r\r\nd\r\re\n") == ("a\nb\nc\nd\n\ne\n", [])
    assert decode(b"\r" * 1_000_000)[0] == "\n" * 1_000_000


@pytest.mark.parametrize(
    "content",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"PK\x03\x04\x14\0\x06\0",
        bytes(64),
        Random(1).randbytes(4096),
        "name = '、勇者'".encode("shift_jis"),
        "name = 'a'".encode("utf-16")[:-1],
        "name = 'a'".encode("utf-32-le"),
    ],
    ids=["PNG", "ZIP", "zeros", "noise", "Shift JIS", "UTF-16 cut short", "UTF-32 with no mark"],
)
def test_what_is_not_text_is_refused(content):
    with pytest.raises(ValueError, match="is not text in UTF-8 or UTF-16; save it as UTF-8"):
        decode(content)
