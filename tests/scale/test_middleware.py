import runpy
from pathlib import Path
from wsgiref.util import setup_testing_defaults
from wsgiref.validate import validator

import pytest

import heresy

Inquisitor = runpy.run_path(Path(__file__).parents[2] / "examples" / "middleware.py")["Inquisitor"]


def application(environ, start_response):
    start_response("200 OK", [("Content-Type", "text/plain")])
    return [",".join(name for name, _ in environ["heresy.heretics"]).encode()]


@pytest.fixture
def request_with(tmp_path):
    heresy.fit(f"AB-{number:05}" for number in range(0, 99_999, 97)).save(tmp_path / "order.json")
    heresy.fit(["北京", "上海", "深圳", "成都"] * 200).save(tmp_path / "city.json")

    def request(query, **options):
        environ, statuses = {"QUERY_STRING": query}, []
        setup_testing_defaults(environ)
        wrapped = validator(Inquisitor(application, tmp_path, **options))
        response = wrapped(environ, lambda status, headers: statuses.append(status))
        body = b"".join(response)
        response.close()
        return statuses[0], body

    return request


@pytest.mark.parametrize(
    "query", ["", "order=AB-12345", "order=AB%2D12345&city=%E5%8C%97%E4%BA%AC", "unknown=<b>"]
)
def test_usual_requests_pass(request_with, caplog, query):
    assert request_with(query, block=True) == ("200 OK", b"")
    assert not caplog.records


@pytest.mark.parametrize(
    "query", ["order=1%27+or+1=1", "order=%FF%0A%1B", "order=", "order=../x&order=AB-12345"]
)
def test_odd_requests_are_reported_or_blocked(request_with, caplog, query):
    assert request_with(query) == ("200 OK", b"order")
    (message,) = caplog.messages
    assert message.startswith("parameter order is odd")
    assert message.isprintable()
    assert request_with(query, block=True)[0] == "400 Bad Request"


def test_a_folder_without_models_is_refused(tmp_path):
    with pytest.raises(FileNotFoundError, match="no saved models"):
        Inquisitor(application, tmp_path)
