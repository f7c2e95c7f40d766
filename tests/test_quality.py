"""Floors a sensible margin under the measured quality. Raise them when it rises."""

import random
import string

import defects
import invented
import numpy as np
import pytest
import quality
import spoiled

import heresy


def mean_f1(cases, flags_of=lambda values: heresy.detect(values).mask):
    return np.mean([quality.f1(flags_of(case.values), case.truth) for case in cases])


def share_flagged(cases):
    return np.mean([heresy.detect(case.values).mask.mean() for case in cases])


def test_invented_columns():
    columns = [{"name": name, "values": invented.column(name, 2000)} for name in invented.MAKERS]
    assert mean_f1(quality.planted_cases(columns, 0)) >= 0.91
    assert share_flagged(quality.untouched_cases(columns, 0)) <= 0.003


def test_invented_faults():
    cases = [case for seed in (10, 11) for case in spoiled.cases(seed) if case.truth.any()]
    assert mean_f1(cases) >= 0.92


def test_real_defects(shared):
    """The families that are set aside stay out, so that nobody tunes to them to pass a test."""
    found = defects.evaluate(defects.load(shared / "quality"))
    assert found["F1"] >= 0.81
    assert found["precision"] >= 0.89
    assert found["precision from 0.9"] >= 0.9
    assert found["precision from 0.5"] < found["precision from 0.7"] < found["precision from 0.9"]
    assert found["quiet"] >= 0.97
    assert found["planted F1"] >= 0.88
    assert found["fixes made"] >= 0.6
    assert found["fixes right"] >= 0.97
    assert found["columns harmed"] <= 0.012


@pytest.fixture(scope="module")
def columns(shared):
    return quality.load(shared / "quality" / "columns.jsonl.gz")


def test_intruders_in_real_columns(columns):
    assert mean_f1(quality.planted_cases(columns, 0)) >= 0.84
    assert share_flagged(quality.untouched_cases(columns, 0)) <= 0.01


def test_typos_are_found_whatever_their_letter(shared):
    cases = list(quality.dirty_cases(quality.load(shared / "quality" / "dirty.jsonl.gz")))
    letters = "".join(random.Random(0).sample(string.ascii_lowercase, 26))
    table = str.maketrans(string.ascii_letters, letters + letters.upper())

    def permuted(values):
        return heresy.detect([value.translate(table) for value in values]).mask

    assert mean_f1(cases) >= 0.75
    assert mean_f1(cases, permuted) >= 0.7


def test_a_model_of_half_a_column_judges_the_other_half(columns):
    flagged, scores = [], []
    for column in columns:
        values = random.Random(0).sample(column["values"], len(column["values"]))
        model = heresy.fit(values[::2])
        flagged.append(model.detect(values[1::2]).mask.mean())
        half = {"name": column["name"], "values": values[1::2]}
        for case in quality.planted_cases([half], 0, {"hostile": quality.PLANTERS["hostile"]}):
            scores.append(quality.f1(model.detect(case.values).mask, case.truth))
    assert np.mean(flagged) <= 0.01
    assert np.mean(scores) >= 0.88


def test_beyond_the_exact_limits(columns):
    """Each bag is repeated beside a second format, of too many distinct values to count."""
    cases = list(quality.planted_cases(columns, 0, sizes_and_rates=[(2000, 0.01)]))[::4]
    ids = [f"K{number:07}" for number in random.Random(0).sample(range(10**7), 40_000)]

    def flags_of(values):
        census = heresy.Census(values * (60_000 // len(values)) + ids)
        assert not census.exact
        return heresy.fit(census).detect(values).mask

    assert mean_f1(cases, flags_of) >= 0.74
