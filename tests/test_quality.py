"""Floors under the measured quality. Raise them when it rises."""

import random
import string

import invented
import numpy as np
import pytest
import quality
from detectors import DETECTORS

import heresy


def figures(cases, detect=DETECTORS["heresy"]):
    return quality.evaluate(detect, cases)


def test_quality_on_invented_columns():
    columns = [{"name": name, "values": invented.column(name, 2000)} for name in invented.MAKERS]
    cases = [case for seed in range(3) for case in quality.planted_cases(columns, seed)]
    cases += [case for seed in range(3) for case in quality.untouched_cases(columns, seed)]
    found = figures(cases)
    assert found["planted AP"] >= 0.98
    assert found["planted F1"] >= 0.93
    assert found["untouched flagged"] <= 0.001


@pytest.fixture(scope="module")
def real_cases(shared):
    return [case for seed in range(3) for case in quality.all_cases(seed, shared / "quality")]


def test_quality_on_real_columns(real_cases):
    found = figures(real_cases)
    assert found["planted AP"] >= 0.962
    assert found["planted F1"] >= 0.8769
    assert found["untouched flagged"] <= 0.0025
    assert found["dirty F1"] >= 0.73


def test_typos_are_found_whatever_their_letter(real_cases):
    rng = random.Random(0)

    def permuted(values):
        letters = "".join(rng.sample(string.ascii_lowercase, 26))
        table = str.maketrans(string.ascii_letters, letters + letters.upper())
        return DETECTORS["heresy"]([value.translate(table) for value in values])

    dirty = [case for case in real_cases if case.suite == "dirty"]
    assert figures(dirty, permuted)["dirty F1"] >= figures(dirty)["dirty F1"] - 0.03


def test_a_model_of_half_a_column_judges_the_other_half(shared):
    columns = quality.load(shared / "quality" / "columns.jsonl.gz")
    models, halves, flagged = {}, [], []
    for column in columns:
        values = random.Random(0).sample(column["values"], len(column["values"]))
        models[column["name"]] = model = heresy.fit(values[::2])
        halves.append({"name": column["name"], "values": values[1::2]})
        flagged.append(model.detect(values[1::2]).mask.mean())
    scores = []
    for case in quality.planted_cases(halves, 0):
        mask = models[case.name.rsplit(" n=")[0]].detect(case.values).mask
        scores.append(2 * (mask & case.truth).sum() / (mask.sum() + case.truth.sum()))
    assert np.mean(flagged) <= 0.01
    assert np.mean(scores) >= 0.85


def test_little_is_lost_beyond_the_exact_limits(shared):
    """Each bag is repeated beside a second format, of few distinct values or too many to count."""
    columns = quality.load(shared / "quality" / "columns.jsonl.gz")
    cases = list(quality.planted_cases(columns, 0, sizes_and_rates=[(2000, 0.01)]))
    ids = [f"K{number:07}" for number in random.Random(0).sample(range(10**7), 40_000)]

    def planted_f1(others, is_exact):
        def detect(values):
            census = heresy.Census(values * (60_000 // len(values)) + others)
            assert census.exact == is_exact
            verdict = heresy.fit(census).detect(values)
            return verdict.scores, verdict.mask

        return figures(cases, detect)["planted F1"]

    assert planted_f1(ids, False) >= planted_f1(ids[:8000] * 5, True) - 0.02
