"""WSGI middleware that judges query parameters with saved models.

Save one model for each parameter, under its name, and wrap the application:

    heresy.fit(past_order_ids).save("models/order.json")
    application = Inquisitor(application, "models")
"""

import logging
from pathlib import Path
from urllib.parse import parse_qsl

import heresy

log = logging.getLogger("inquisitor")


class Inquisitor:
    """Logs odd parameters and lists them in environ["heresy.heretics"], as (name, Heretic).

    With `block=True` it answers such requests with 400 instead of passing them on.
    """

    def __init__(self, application, folder, *, block=False):
        self.application = application
        self.block = block
        self.models = {
            path.stem.encode(): heresy.load(path) for path in Path(folder).glob("*.json")
        }
        if not self.models:
            raise FileNotFoundError(f"there are no saved models (*.json) in {folder}")

    def __call__(self, environ, start_response):
        heretics = environ["heresy.heretics"] = list(self.judge(environ.get("QUERY_STRING", "")))
        for name, heretic in heretics:
            log.warning("parameter %s is odd: %r", name, heretic.reason)
        if heretics and self.block:
            start_response("400 Bad Request", [("Content-Type", "text/plain")])
            return [b"A query parameter is not in its usual format.\n"]
        return self.application(environ, start_response)

    def judge(self, query):
        # Latin-1 gives back the very bytes that were sent, whether or not they are UTF-8.
        for pair in parse_qsl(query, keep_blank_values=True, encoding="latin-1"):
            name, value = (part.encode("latin-1") for part in pair)
            model = self.models.get(name)
            if model is not None and model.is_heretic(value):
                yield name.decode(), model.explain(value)
