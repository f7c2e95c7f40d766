"""Each kind of fault: that it is found at any share, what it is called, and how it is mended."""

import csv
import random
from collections import Counter

import invented
import pytest

import heresy

RNG = random.Random(0)
DATES = invented.column("dates", 1000)
NAMES = invented.column("names", 400)
PRICES = invented.column("prices", 400)
PHONES = ["{}-{}-{}".format(*RNG.sample(range(200, 999), 2), 1000 + n) for n in range(400)]
YEARS = [str(RNG.randint(1950, 2024)) for _ in range(300)]
AGES = invented.column("ages", 300)
POSTCODES = invented.column("postcodes", 400)
LONGITUDES = [f"{RNG.uniform(-87.9, -87.5):.5f}" for _ in range(499)]
STREETS = [f"{n} {name} {RNG.choice(['Street', 'Avenue'])}" for n, name in enumerate(NAMES, 1)]
GENES = [f"{invented.letters(RNG, RNG.randint(3, 5))}{RNG.randint(1, 12)}" for _ in range(300)]
CITIES = ["Birmingham"] * 300 + ["São Paulo"] * 80 + ["St. Louis"] * 50 + ["Sheffield", "Opp"]
RUSSIAN = ["Москва"] * 300 + ["Новосибирск"] * 100 + ["Орёл"] * 40


def found(values):
    return {heretic.value: heretic for heretic in heresy.detect(values).heretics}


def short(value):
    return value[:24] if isinstance(value, str) else "" if isinstance(value, list) else None


@pytest.mark.parametrize(
    ("honest", "odd", "kind", "suggestion"),
    [
        (NAMES, "Bodo ", "damage", "Bodo"),
        (NAMES, " Bodo", "damage", "Bodo"),
        (NAMES, "Bodo  Kara", "damage", "Bodo Kara"),
        (NAMES, "Bodo\xa0Kara", "damage", "Bodo Kara"),
        (NAMES, "\u200bBodo ", "damage", "Bodo"),
        (NAMES, "Bodo\r\n", "damage", "Bodo"),
        (NAMES, "RenÃ©e", "damage", "Renée"),
        (NAMES, "Ren\ufffde", "damage", None),
        (NAMES, "Bodo &amp; Kara", "damage", "Bodo & Kara"),
        (NAMES, "B\u043edo", "damage", "Bodo"),
        (NAMES, "Bodo (Kara", "damage", None),
        (NAMES, "Bodo,", "damage", "Bodo"),
        (NAMES, '"Bodo"', "damage", "Bodo"),
        (RUSSIAN, "Мoсква", "damage", "Москва"),
        (RUSSIAN, "Москва".encode().decode("cp1251"), "damage", "Москва"),
        (POSTCODES, "2134", "damage", "02134"),
        (NAMES, '"Bodo ""Bo"" Kara"', "damage", 'Bodo "Bo" Kara'),
        (NAMES, "Fr\u0329d\u0329ric", "damage", None),
        (NAMES, "BodoÃ_s", "damage", None),
        (GENES, "1-Mar", "damage", None),
        (GENES, "2.04E+11", "damage", None),
        (NAMES, "N/A", "placeholder", None),
        (PRICES, "#DIV/0!", "placeholder", None),
        (PRICES, "-", "placeholder", None),
        (PHONES, "unknown", "placeholder", None),
        (RUSSIAN, "нет данных", "placeholder", None),
        (AGES, "-999", "placeholder", None),
        (AGES, "9999", "placeholder", None),
        (YEARS, "0", "placeholder", None),
        (DATES, "1900-01-01", "placeholder", None),
        (DATES, "9999-12-31", "placeholder", None),
        (DATES, "99999", "placeholder", None),
        (CITIES, "BIRMINGHAM", "spelling", "Birmingham"),
        (CITIES, "Sao Paulo", "spelling", "São Paulo"),
        (CITIES, "St Louis", "spelling", "St. Louis"),
        (CITIES, "Saint Louis", "spelling", "St. Louis"),
        (CITIES, "Birming ham", "spelling", "Birmingham"),
        (CITIES, "Birmignham", "spelling", "Birmingham"),
        (RUSSIAN, "москва", "spelling", "Москва"),
        (RUSSIAN, "Орел", "spelling", "Орёл"),
        (RUSSIAN, "Новосибрск", "spelling", "Новосибирск"),
        (DATES, "03/25/2021", "format", "2021-03-25"),
        (DATES, "25.03.2021", "format", "2021-03-25"),
        (DATES, "March 5, 2021", "format", "2021-03-05"),
        (DATES, "03/04/2021", "format", None),
        (DATES, "2021-3-4", "format", "2021-03-04"),
        (PRICES, "12,50", "format", "12.50"),
        (PRICES, "$12.50", "format", "12.50"),
        (PRICES, "12.50 kg", "format", None),
        (PHONES, "312.600.6915", "format", "312-600-6915"),
        (PHONES, "3126006915", "format", "312-600-6915"),
        (DATES, "2021-02-31", "impossible", None),
        (DATES, "2202-03-05", "impossible", None),
        (YEARS, "2202", "impossible", None),
        (LONGITUDES, "87.74326", "impossible", "-87.74326"),
    ],
    ids=short,
)
@pytest.mark.parametrize("times", [1, 8])
def test_faults(honest, odd, kind, suggestion, times):
    heretics = found(honest + [odd] * times)
    assert list(heretics) == [odd]
    assert (heretics[odd].kind, heretics[odd].suggestion) == (kind, suggestion)


@pytest.mark.parametrize(
    ("honest", "spoil"),
    [
        (DATES, lambda date: f"{date[5:7]}/{date[8:]}/{date[:4]}"),
        (DATES, lambda date: "N/A"),
        (DATES, lambda date: "1900-01-01"),
        (NAMES, lambda name: name + " "),
        (NAMES, lambda name: name + "&#39;s"),
        (PRICES, lambda price: price.replace(".", ",")),
        (PRICES, lambda price: price + "%"),
        (PHONES, lambda phone: phone.replace("-", ".")),
        (AGES, lambda age: "-999"),
    ],
    ids=short,
)
@pytest.mark.parametrize("share", [0.03, 0.15, 0.35])
def test_a_fault_that_recurs_is_no_format(honest, spoil, share):
    spoilt = [spoil(value) for value in honest[: int(share * len(honest))]]
    heretics = found(spoilt + honest[len(spoilt) :])
    assert heretics.keys() == set(spoilt)
    assert len({heretic.cause for heretic in heretics.values()}) == 1


@pytest.mark.parametrize("odd", ["2024", "2024-03", "2024-03-05-01"])
def test_parts_of_dates(odd):
    assert list(found([*invented.column("dates", 5000), odd])) == [odd]


@pytest.mark.parametrize("length", [13, 30, 47, 63, 81, 98])
def test_every_wrong_length_of_a_hash(length):
    hashes = [RNG.randbytes(32).hex() for _ in range(500)]
    odd = RNG.randbytes(64).hex()[:length]
    assert list(found([*hashes, odd])) == [odd]
    assert heresy.fit(hashes).is_heretic(odd)


@pytest.mark.parametrize(
    ("honest", "odd"),
    [(DATES, "soon"), (DATES, "03/25/2021"), (AGES, "12 years"), (NAMES, "N/A"), (PHONES, "x")],
    ids=short,
)
def test_one_odd_value_among_eight(honest, odd):
    assert list(found([*honest[:7], odd])) == [odd]


@pytest.mark.parametrize(
    "values",
    [
        ["US"] * 500 + ["DE"] * 90 + ["FR"] * 40 + ["GB"] * 30 + ["NA"],
        ["EN"] * 900 + ["ES"] * 7 + ["FR"],
        ["+"] * 70 + ["-"] * 30,
        ["A+"] * 50 + ["A"] * 90 + ["A-"] * 9 + ["B"] * 40 + ["B-"] * 3,
        ["yes"] * 60 + ["no"] * 30 + ["unknown"] * 10,
        [*AGES, "-3", "1e2", "250"],
        [*invented.column("fractions", 300), "1.5e-05", "2.04E+03"],
        [str(RNG.randint(22_000, 99_000)) for _ in range(400)] + ["103208"],
        [*map(str, range(9000, 10_003))],
        [f"INV-{number}" for number in range(9000, 10_003)],
        [f"{name:30}" for name in NAMES],
        [*invented.column("short dates", 300), "2/29/2020"],
        [*NAMES, "O'Neil"],
        [*NAMES, "de Lorenzo"],
        ["Georgia", "Iowa", "Illinois", "Ohio", "Nebraska", "Maine"] * 90 + ["New Mexico"],
        ["car"] * 200 + ["bus"] * 80 + ["rail"] * 90 + ["carpool"] * 30,
        ["Binder"] * 15 + ["Pencil"] * 13 + ["Desk"] * 3 + ["Pen"] * 5,
        ["LRT"] * 800 + ["Substance"] * 190,
        ["1 year"] * 50 + ["2 years"] * 40 + ["5 years"] * 30 + ["6 months"] * 20,
        ["1", "2"] * 10 + ["0"] * 10,
        [f"{RNG.lognormvariate(6, 2):.1f}" for _ in range(900)] + ["23000000.0"],
        ["1993-1996"] * 120 + ["1997-1999"] * 190 + ["2000-"] * 145,
        ["שלום", "ספר", "עולם", "חלון", "\u200fבית"] * 20,
        ["کتاب\u200cها", "خانه", "درخت", "پنجره", "آسمان"] * 20,
    ],
    ids=lambda values: values[-1],
)
def test_honest_bags(values):
    verdict = heresy.detect(values)
    assert (verdict.heretics, verdict.mixed) == ([], ())


@pytest.mark.parametrize(
    ("learned", "later"),
    [
        (range(9000, 9999), ["10000", "99999", "250000"]),
        (range(5, 900, 7), ["1042", "-17", "2e3", "999"]),
        (RNG.sample(range(5000, 9999), 300), ["10001"]),
    ],
)
def test_numbers_may_move_on_from_a_model(learned, later):
    assert not heresy.fit(map(str, learned)).detect(later).heretics


def test_a_majority_of_placeholders_hides_nothing():
    verdict = heresy.detect([*["\\N"] * 9000, *DATES[:200], "25.03.2021", "N/A"])
    assert {heretic.value for heretic in verdict.heretics} == {"25.03.2021", "N/A"}
    assert verdict.model.is_placeholder("\\N")
    assert not verdict.model.is_placeholder(DATES[0])


@pytest.mark.parametrize(
    ("honest", "rewrite", "texts"),
    [
        (DATES, lambda d: f"{d[8:]}.{d[5:7]}.{d[:4]}", ["0000-00-00", "00.00.0000"]),
        (PRICES, lambda price: price.replace(".", ","), ["0+.00", "0+,00"]),
        (PHONES, lambda phone: phone.replace("-", " "), ["000-000-0000", "000 000 0000"]),
    ],
    ids=short,
)
def test_rival_conventions_are_one_finding(honest, rewrite, texts):
    cut = int(0.55 * len(honest))
    verdict = heresy.detect(honest[:cut] + [rewrite(value) for value in honest[cut:]])
    assert verdict.heretics == []
    assert [pattern.text for pattern in verdict.mixed] == texts
    assert "no clear majority" in repr(verdict)


def test_a_common_zero_with_a_unit_is_a_value():
    model = heresy.fit(["0%"] * 400 + [f"{n}%" for n in range(1, 90)])
    assert not model.is_placeholder("0%")


@pytest.mark.parametrize("filler", ["-1", "0", "99999"])
def test_a_sentinel_that_fills_a_column_of_text_hides_nothing(filler):
    files = [f"report_{year}.xlsx" for year in range(1990, 2020)]
    verdict = heresy.detect([filler] * 400 + files + ["report_2020.xlsx "])
    assert [heretic.value for heretic in verdict.heretics] == ["report_2020.xlsx "]
    assert verdict.model.is_placeholder(filler)


@pytest.mark.parametrize(
    "values",
    [
        [">=7.25"] * 187 + ["<7.25"] * 13,
        [f"{n % 12 + 1}.{n % 40 + 10} h" for n in range(300)] + ["10-12 h"],
        ["NE"] * 300 + ["NV"] * 20 + ["CA"] * 200 + ["Nevada"],
        [f"{n:04}" for n in range(100, 1500, 7)] + [f"{n:02}" for n in range(1, 40)],
        ["AAR"] * 190 + ["AAU"] * 70 + ["LAR"] * 30 + ["ALU"] * 10 + ["HHR"],
        ["SG"] * 180 + ["A/F"] * 23 + ["TT"] * 120 + ["AF"] * 5,
        [*CITIES, *["Aripuana"] * 3, "Aripuanã"],
        [*invented.column("names", 20_000), *["Georgetown"] * 6, "George Town"],
        ["Diesease control"] * 51 + ["Disease control"] * 15 + ["Day care"] * 70,
    ],
    ids=lambda values: values[-1],
)
def test_no_suggestion_changes_what_a_value_means(values):
    assert [each.suggestion for each in found(values).values() if each.suggestion] == []


def test_the_case_of_the_others_settles_a_tie():
    heretics = found([*NAMES, "Tweed of Mc", "TWEED OF MC"])
    assert {value: each.suggestion for value, each in heretics.items()} == {
        "TWEED OF MC": "Tweed of Mc"
    }


@pytest.mark.parametrize(
    ("honest", "odd", "reason"),
    [
        (NAMES, "114", "is a number, where all the others are text"),
        (PRICES, "unit_price", "is text, where all the others are numbers or codes"),
    ],
    ids=short,
)
def test_a_value_of_another_genre(honest, odd, reason):
    [heretic] = found([*honest, odd]).values()
    assert (heretic.value, heretic.kind, heretic.reason) == (odd, "stray", reason)


def test_values_cut_off_at_a_width():
    ends = ["Pharmaceuticals", "Laboratories", "Inc"]
    firms = {f"{name.split()[0][: 3 + n % 9]} {ends[n % 3]}" for n, name in enumerate(NAMES[:50])}
    cut = {firm[:20] for firm in firms if len(firm) > 20 and firm[19] != " "}
    assert found([firm[:20] for firm in firms]).keys() == cut


def test_unrelated_formats_are_no_rivals():
    assert heresy.detect(DATES[:500] + invented.column("UUIDs", 500)).mixed == ()


@pytest.mark.parametrize("odd", ["17 Bodo Stret", "17 Bodo Avneue"])
def test_a_typo_in_one_word_of_a_longer_value(odd):
    [heretic] = found([*STREETS, odd]).values()
    assert odd[slice(*heretic.span)] == odd.split()[2]
    assert heretic.kind == "spelling"


@pytest.mark.parametrize("size", [300, 3000, 10_000])
def test_near_misses_do_not_vanish_in_a_large_vocabulary(size):
    words = [invented.letters(RNG, 9).lower() for _ in range(size)]
    odd = words[7][:4] + words[7][5:]
    assert found([*words * 30, odd])[odd].suggestion == words[7]


@pytest.mark.parametrize(
    ("limit", "spoil", "cause"),
    [
        (200, lambda value: value.replace("Birch ", "Birch-"), "other punctuation"),
        (400, lambda value: value.replace("Birmingham", "Birmignham"), "likely typos"),
    ],
)
def test_a_sort_reads_values_up_to_its_limit(limit, spoil, cause):
    def causes(size):
        honest = "Birch Birmingham ".ljust(size, "7")
        return [heretic.cause for heretic in found([honest] * 200 + [spoil(honest)]).values()]

    assert causes(limit) == [cause]
    assert cause not in causes(limit + 1)


def test_one_character_for_another_throughout():
    heretics = found([*CITIES, "Bxrmxngham", "St.xLouis"])
    assert {value: each.suggestion for value, each in heretics.items()} == {
        "Bxrmxngham": "Birmingham",
        "St.xLouis": "St. Louis",
    }


def test_a_word_in_another_form():
    streets = [street.replace("Street", "St").replace("Avenue", "Ave") for street in STREETS]
    odd = streets[0].replace("St", "St.").replace("Ave", "Ave.")
    assert found([*streets, odd])[odd].suggestion == streets[0]


def test_a_class_of_one_word_among_numbers():
    """At a quarter of the bag it is not rare, so only its class can tell."""
    assert list(found(PHONES + ["EXEMPT"] * 130)) == ["EXEMPT"]


def test_a_value_unlike_the_rest_is_stray_whatever_else_it_has():
    assert found([*POSTCODES, "' or 1=1 --"])["' or 1=1 --"].kind == "stray"


@pytest.mark.parametrize(
    ("name", "is_odd", "mend"),
    [
        ("zip-lost-zero", lambda value: len(value) == 4, lambda value: "0" + value),
        ("sentinel", lambda value: value == "-999", lambda value: None),
        ("mostly-null", lambda value: False, None),
        ("trailing-spaces", lambda value: value.endswith(" "), str.strip),
        ("entities", lambda v: "&" in v, lambda v: v.replace("&amp;", "&").replace("&#39;", "'")),
        ("case-variants", str.istitle, str.lower),
        ("short-codes", lambda value: value == "English", lambda value: None),
        ("one-more-digit", lambda value: False, None),
    ],
    ids=short,
)
def test_whole_columns(shared, name, is_odd, mend):
    with open(shared / "inputs" / "columns" / f"{name}.csv", encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    for values in zip(*rows, strict=True):
        expected = {value: mend(value) for value in Counter(values) if is_odd(value)}
        assert {value: each.suggestion for value, each in found(values).items()} == expected
