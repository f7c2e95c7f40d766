"""Models: sharing them, saving them, and refusing files that are not whole."""

import json
import math
import multiprocessing
import os
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import invented
import pytest

import heresy
from heresy import _storage

SAVED = Path(__file__).parents[1] / "saved"
PROBES = [value for name in invented.MAKERS for value in invented.column(name, 5, seed=9)]


def scores(model, values=PROBES):
    return [model.score(value) for value in values]


@pytest.fixture(scope="module")
def model():
    """With two formats, a vocabulary and a heretic."""
    return heresy.fit([*invented.column("states", 300), *invented.column("codes", 100), "<none>"])


def test_heretics_do_not_become_normal():
    model = heresy.fit([*invented.column("ids", 500), *["1' or 1=1 --"] * 3])
    assert model.is_heretic("2' or 2=2 --")
    assert model.is_heretic(b"1' or 1=1 --")
    assert not model.is_heretic(b"123456")


def test_a_single_missing_value(model):
    assert math.isnan(model.score(None))
    assert not model.is_heretic(None)
    with pytest.raises(ValueError, match="missing"):
        model.explain(None)
    with pytest.raises(TypeError, match="of type int"):
        model.score(7)


def test_a_model_never_changes(model):
    before = model.to_dict(), scores(model)
    model.detect(invented.column("URLs", 2000))
    for name in "cut", "sensitivity", "patterns":
        with pytest.raises(AttributeError):
            setattr(model, name, 0.9)
    assert (model.to_dict(), scores(model)) == before


def test_eight_threads_agree_with_one(model):
    values = PROBES * 30

    def judge(_):
        return scores(model, values), model.detect(values).scores.tolist()

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(judge, range(32))) == [judge(0)] * 32


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_after_a_fork(model):
    values = PROBES * 1000
    expected = model.detect(values, workers=2).scores.tolist()

    def check():
        os._exit(model.detect(values, workers=2).scores.tolist() != expected)

    child = multiprocessing.get_context("fork").Process(target=check)
    child.start()
    child.join(60)
    assert child.exitcode == 0


@pytest.mark.parametrize("name", invented.MAKERS)
def test_saved_and_pickled_models_are_the_same(name, tmp_path):
    values = [*invented.column(name, 400), "<none>", b"\xff"]
    model = heresy.fit(values, sensitivity=0.3)
    model.save(tmp_path / "model.json")
    for copy in heresy.load(tmp_path / "model.json"), pickle.loads(pickle.dumps(model)):
        assert scores(copy, values + PROBES) == scores(model, values + PROBES)
        assert (copy.cut, copy.patterns, copy.to_dict()) == (0.7, model.patterns, model.to_dict())
        assert copy.explain("<none>").reason == model.explain("<none>").reason


@pytest.mark.parametrize("version", range(1, _storage.VERSION + 1))
def test_every_format_version_still_opens(version):
    model = heresy.load(SAVED / f"model-{version}.json")
    expected = json.loads((SAVED / f"scores-{version}.json").read_text("ascii"))
    assert scores(model, expected) == pytest.approx(list(expected.values()), abs=1e-12)
    assert model.patterns[0].text == "A+"


def test_rare_values_are_not_saved(tmp_path):
    secrets = ["hunter", "alice@example.com", "ACTIVF"]
    heresy.fit(invented.column("states", 500) + secrets * 4).save(tmp_path / "model.json")
    text = (tmp_path / "model.json").read_text()
    assert "ACTIVE" in text
    assert not [secret for secret in secrets if secret in text or secret.encode().hex() in text]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: "", "cut short"),
        (lambda text: "[" * 100_000, "not a heresy model"),
        (lambda text: "[]", "not a heresy model"),
        (lambda text: text.replace('"size":401', '"size":402'), "edited or damaged"),
        (lambda text: text.replace('"version":1', '"version":2'), "version 2.*upgrade"),
        (lambda text: text.replace('"model"', '"baseline"'), "holds a 'baseline'"),
    ],
)
def test_a_damaged_file(model, damage, message, tmp_path):
    path = tmp_path / "model.json"
    model.save(path)
    path.write_text(damage(path.read_text()))
    with pytest.raises(ValueError, match=message):
        heresy.load(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_only_reformatted(model, encoding, tmp_path):
    path = tmp_path / "model.json"
    model.save(path)
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2), encoding, newline="\r\n")
    assert scores(heresy.load(path)) == scores(model)


def places(node):
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(child, dict | list):
            yield from places(child)


def test_a_forged_model_is_refused_or_harmless(model):
    """A checksum is no defence against someone who recomputes it."""
    rng, text, refused = random.Random(0), json.dumps(model.to_dict()), 0
    forgeries = [-1, 0, 1, 255, 2**31, 2**62, 2**64, 0.5, 1e308, math.nan, None, "", "ff", [], {}]
    for _ in range(1500):
        state = json.loads(text)
        node, key = rng.choice(list(places(state)))
        node[key] = rng.choice(forgeries)
        try:
            forged = heresy.Model.from_dict(state)
        except ValueError:
            refused += 1
            continue
        assert all(0 <= score <= 1 for score in scores(forged, PROBES[::10]))
        assert forged.explain("ACTIVF <").reason
    assert 0 < refused < 1500


def test_a_failed_save_keeps_the_old_file(model, tmp_path, monkeypatch):
    path = tmp_path / "model.json"
    path.write_text("old")

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"No space.*model\.json"):
        model.save(path)
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]
