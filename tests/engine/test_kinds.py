import string
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from heresy._distance import kinds
from heresy._distance.kinds import shape_of


def names(value):
    return [kinds.NAMES[kind] for kind in shape_of(value)]


def test_ids_are_those_that_saved_models_hold():
    fixed = "\ue000\ufffd\0\u200b \t\n\xa0…©" + string.punctuation + "0٣AaÉéª"
    assert list(shape_of(fixed)) == [0, 1, 2, 3, *range(5, 50)]
    assert (kinds.UNICODE_VERSION, kinds.COUNT) == ("18.0.0", 238)


def test_ranges_cover_unicode_once_and_agree_with_shape():
    spans = sorted((*span, kind) for kind in range(kinds.COUNT) for span in kinds.ranges(kind))
    assert [first for first, _, _ in spans] == [0, *(last + 1 for _, last, _ in spans[:-1])]
    assert spans[-1][1] == sys.maxunicode
    for first, last, kind in spans:
        assert list(shape_of(chr(first))) == list(shape_of(chr(last))) == [kind]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("Яя", ["Cyrillic capital letter", "Cyrillic lower-case letter"]),
        ("中あアー", ["Han character", "Hiragana letter", "Katakana letter", "Katakana letter"]),
        ("ßł", ["accented lower-case letter"] * 2),
        ("Ａ𝐀", ["styled or modifier letter"] * 2),
        ("❤\ufe0f😀", ["symbol"] * 2),
        ("\u202e\ufeff\u3164", ["invisible character"] * 3),
        ("\u03011\u0301\u0302", ["combining mark", "digit", "combining mark"]),
        ("\ud800", ["undecodable character"]),
        (b"\xc0\xaf\xf8\x90\x80\x80\xe4\xb8", ["undecodable character"] * 8),
    ],
)
def test_kinds(value, expected):
    assert names(value) == expected


def test_every_character_has_the_shape_of_its_decomposition():
    characters = map(chr, range(sys.maxunicode + 1))
    composed = [char for char in characters if not unicodedata.is_normalized("NFD", char)]
    assert len(composed) > 13_000
    for before in ["", "a", "=", "1", "한"]:
        text = before.join(composed)
        assert shape_of(text) == shape_of(unicodedata.normalize("NFD", text))


@given(st.text("aE=1 ¨한\u1100\u1161\u11a8\u0301\u0323\u0338\u0f73か\u3099\u09c7\u09be"))
def test_normal_forms_have_one_shape(text):
    assert shape_of(unicodedata.normalize("NFC", text)) == shape_of(text)
    assert shape_of(unicodedata.normalize("NFD", text)) == shape_of(text)


@given(
    st.lists(st.sampled_from(b"a\x80\x8f\x90\x9f\xa0\xbf\xc1\xc3\xe0\xe4\xf0\xf4\xf5")).map(bytes)
)
def test_bytes_decode_as_in_python(data):
    assert shape_of(data) == shape_of(data.decode(errors="surrogateescape"))
