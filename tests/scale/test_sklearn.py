import pickle
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.base import clone, is_outlier_detector
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils import estimator_checks

import heresy
from heresy.sklearn import HeresyDetector

CODES = [f"AB-{number * 37:05}" for number in range(300)]
DATES = [f"2024-{number % 12 + 1:02}-{number % 28 + 1:02}" for number in range(300)]
CODES[5], CODES[6], DATES[9] = "<none>", None, "last Tuesday"
TABLE = {"code": CODES, "date": DATES}


def outliers(predictions):
    assert set(predictions) <= {-1, 1}
    return np.flatnonzero(predictions == -1).tolist()


def test_it_agrees_with_detect_under_the_sign_conventions():
    detector, verdict = HeresyDetector(n_jobs=-1).fit(CODES), heresy.detect(CODES)
    scores = detector.score_samples(CODES)
    np.testing.assert_array_equal(scores, -np.nan_to_num(verdict.scores))
    np.testing.assert_array_equal(detector.decision_function(CODES), scores - detector.offset_)
    np.testing.assert_array_equal(detector.predict(CODES) == -1, verdict.mask)
    assert is_outlier_detector(detector)
    assert detector.n_features_in_ == 1


@pytest.mark.parametrize("container", [list, iter, pd.Series, pl.Series, pa.array, np.array])
def test_one_column(container):
    assert outliers(HeresyDetector().fit_predict(container(CODES))) == [5]


@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame(TABLE),
        pl.DataFrame(TABLE),
        pa.table(TABLE),
        np.array([CODES, DATES]).T,
        list(zip(CODES, DATES, strict=True)),
    ],
    ids=type,
)
def test_a_row_is_as_odd_as_its_oddest_value(table):
    assert outliers(HeresyDetector().fit_predict(table)) == [5, 9]


def test_columns_must_be_those_it_was_fitted_on():
    table = pd.DataFrame(TABLE)
    detector = HeresyDetector().fit(table)
    assert detector.feature_names_in_.tolist() == ["code", "date"]
    with pytest.raises(ValueError, match="same order"):
        detector.predict(table[["date", "code"]])
    with pytest.raises(ValueError, match="X has 1 features"):
        HeresyDetector().fit(table.to_numpy()).predict(CODES)
    assert not hasattr(detector.fit(CODES), "feature_names_in_")
    with pytest.raises(ValueError, match="no columns"):
        detector.fit(table[[]])


def test_clone_pipeline_and_pickle():
    pipeline = make_pipeline(FunctionTransformer(partial(map, str.strip)), HeresyDetector())
    pipeline = clone(pipeline.set_params(heresydetector__sensitivity=0.4))
    with pytest.raises(NotFittedError):
        pipeline[-1].predict(DATES)
    assert outliers(pipeline.fit_predict(DATES)) == [9]
    assert pipeline[-1].offset_ == pytest.approx(-0.6)
    assert outliers(pickle.loads(pickle.dumps(pipeline)).predict([" 2024-02-03 ", "?"])) == [1]


@pytest.mark.parametrize(
    "check",
    [
        estimator_checks.check_no_attributes_set_in_init,
        estimator_checks.check_parameters_default_constructible,
        estimator_checks.check_get_params_invariance,
        estimator_checks.check_set_params,
        estimator_checks.check_estimators_unfitted,
    ],
)
def test_the_standard_checks_that_need_no_numbers(check):
    check("HeresyDetector", HeresyDetector())
