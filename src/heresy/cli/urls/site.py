"""What is learned from one column of URLs, or from the requests of a log."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from heresy._census.census import Census
from heresy.cli._records import Cells, Records, to_bytes, to_text
from heresy.cli.bags import Bags
from heresy.cli.judges import Field
from heresy.cli.urls import characters
from heresy.cli.urls._marks import MARKS, count_marks
from heresy.cli.urls._routes import HOST, KINDS, NAMES, PARAMETER, ROOT, SEGMENT, Routes
from heresy.cli.urls._witnesses import Witnesses
from heresy.cli.urls.judge import PartJudge
from heresy.cli.urls.survey import survey
from heresy.model import Model, fit

ENOUGH_VALUES = 10  # for a field to be a bag of its own
POOLS = (
    "(other hosts)",
    "(other segments)",
    "(other names)",
    "(other values)",
    "(other fragments)",
)


class Site:
    """Its fields are named after their endpoints, behind a `prefix` such as "referrer: "."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._routes = Routes()
        self._paths = [*POOLS, ""]  # by route
        self._models: dict[int, Model] = {}
        self._counts: dict[int, characters.Counts] = {}  # by route
        self._kind_counts = np.zeros((KINDS, len(MARKS)), np.int64)
        self._known = 0  # routes from here on were never seen while learning
        self._fields: dict[int, Field] = {}

        self._witnesses = Witnesses()
        self._first_values: dict[int, list[bytes]] = defaultdict(list)

    def learn(self, urls: Cells, records: Records, bags: Bags) -> None:
        statuses, clients = records.context.get("status"), records.context.get("client")
        served, novel = self._witnesses.choose(urls, statuses, clients, len(records))
        if len(self._routes) == ROOT + 1:
            survey(self._routes, urls, served)
        for route, cells in self._routes.split(urls, served, grow=True).items():
            _, kind, text, hits = self._routes.describe(route)
            counts = count_marks(cells, novel)
            self._kind_counts[kind] += counts
            if route < ROOT or kind == NAMES or (kind == PARAMETER and text == b"*"):
                continue  # no one format is to be expected of these
            self._counts[route] = self._counts.get(route, 0) + counts
            bags.update((self._prefix, route), cells)
            if hits < ENOUGH_VALUES:
                self._first_values[route] += cells.to_list()

    def fit(self, bags: Bags) -> None:
        """A small parameter takes the model of all its namesakes, if its values agree with it."""
        self._known = len(self._routes)
        namesakes: dict[bytes, list[int]] = defaultdict(list)
        small = set()
        for route in self._counts:
            _, kind, text, hits = self._routes.describe(route)
            if kind == PARAMETER and text:
                namesakes[text].append(route)
            if hits < ENOUGH_VALUES:
                small.add(route)
            else:
                self._models[route] = bags.fit((self._prefix, route))
        for routes in namesakes.values():
            if len(routes) > 1 and not small.isdisjoint(routes):
                self._pool(routes, small, bags.combined([(self._prefix, r) for r in routes]))
        self._counts = {route: self._counts[route] for route in self._models}
        self._first_values.clear()

    def _pool(self, routes: list[int], small: set[int], census: Census) -> None:
        if len(census) < ENOUGH_VALUES:
            return
        model, counts = fit(census), np.sum([self._counts[r] for r in routes], axis=0)
        for route in small.intersection(routes):
            values = self._first_values[route]
            if 2 * sum(map(model.is_heretic, values)) <= len(values):
                self._models[route], self._counts[route] = model, counts

    def split(self, urls: Cells) -> Iterator[tuple[Field, Cells]]:
        for route, cells in self._routes.split(urls).items():
            if route not in self._fields:
                self._fields[route] = self._field(route)
            yield self._fields[route], cells

    def _field(self, route: int) -> Field:
        _, kind, text, _ = self._routes.describe(route)
        site = self._kind_counts.sum(axis=0)
        weights = characters.weigh(
            self._counts.get(route), self._kind_counts[kind], site, strict=kind == NAMES
        )
        judge = PartJudge(self._models.get(route), weights, is_path=kind <= SEGMENT)
        aliases = (self._prefix.removesuffix(": "), to_text(text) if kind == PARAMETER else "")
        return Field(
            self._prefix + self._path(route),
            judge,
            aliases=tuple(filter(None, aliases)),
            is_new=route >= self._known,
            is_pool=route < ROOT or (kind == PARAMETER and text == b"*"),
            holds_names=kind == NAMES,
        )

    def _path(self, route: int) -> str:
        while len(self._paths) <= route:
            parent, kind, text, _ = self._routes.describe(len(self._paths))
            above, name = self._paths[parent], to_text(text)
            if kind in (HOST, SEGMENT):
                self._paths.append(name if kind == HOST else f"{above}/{name}")
            else:
                ending = {NAMES: " (parameter names)", PARAMETER: f"?{name}"}.get(kind, "#")
                self._paths.append((above or "/") + ending)
        return self._paths[route]

    def to_dict(self) -> dict[str, Any]:
        """Leaves out the routes that were seldom seen, whose names may be someone's secret."""
        routes: list[dict[str, Any]] = []
        places = {ROOT: -1}
        shared: dict[int, int] = {}  # namesakes hold one model between them
        for route in range(ROOT + 1, self._known):
            parent, kind, text, hits = self._routes.describe(route)
            common = hits >= ENOUGH_VALUES or text == b"*" or route in self._models
            if parent in places and common:
                places[route] = len(routes)
                routes.append({"parent": places[parent], "kind": kind, "text": to_text(text)})
                if route in self._models:
                    model = shared.setdefault(id(self._models[route]), len(shared))
                    routes[-1] |= {"model": model, "marks": self._counts[route].tolist()}
        models = {id(model): model for model in self._models.values()}
        return {
            "routes": routes,
            "models": [models[key].to_dict() for key in shared],
            "marks": self._kind_counts.tolist(),
        }

    @classmethod
    def from_dict(cls, prefix: str, saved: dict[str, Any]) -> Site:
        site = cls(prefix)
        models = [Model.from_dict(model) for model in saved["models"]]
        site._kind_counts[:] = _checked(saved["marks"], site._kind_counts.shape)
        places = {-1: ROOT}
        for place, entry in enumerate(saved["routes"]):
            route = site._routes.add(
                places[entry["parent"]], entry["kind"], to_bytes(entry["text"])
            )
            if route is None:
                raise ValueError("a route is not valid")
            places[place] = route
            if "model" in entry:
                site._models[route] = models[entry["model"]]
                site._counts[route] = _checked(entry["marks"], (len(MARKS),))
        site._known = len(site._routes)
        return site


def _checked(saved: object, shape: tuple[int, ...]) -> characters.Counts:
    counts = np.array(saved, np.int64)
    if counts.shape != shape or (counts < 0).any():
        raise ValueError("the counts of characters are not valid")
    return counts
