"""Fits the weights of the judge's rule, and rewrites src/heresy/_judge/weights.py.

python benchmarks/fit_weights.py DATA_FOLDER             fit on every source table
python benchmarks/fit_weights.py DATA_FOLDER --validate  score on tables left out of the fit
python benchmarks/fit_weights.py DATA_FOLDER --ablate    fit without each term in turn

The fit uses other seeds than the reported figures, and never sees the dirty suite.
"""

import argparse
import random
from pathlib import Path
from unittest import mock

import invented
import numpy as np
import quality
from detectors import DETECTORS
from intruders import PLANTERS, habit, miscount, mishap, mistype, probe
from scipy.optimize import minimize
from scipy.special import expit

import heresy
from heresy._judge import weights as weights_module
from heresy._judge.learn import terms
from heresy._judge.rule import Rule

NAMES = list(weights_module.WEIGHTS)
RELEASED = np.array(list(weights_module.WEIGHTS.values()))
SEEDS = range(3, 9)
FOLDS = 3
ROUNDS = 6  # the terms depend on whom the weights set aside, so the two are settled in turn
FALSE_ALARM_COST = 15  # of flagging all of an untouched bag, where 1 is an F1 of nothing
LOG_LOSS_SHARE = 0.12  # keeps the ranking honest far from the cut
MISLABELLED = 0.02  # real columns have oddities of their own
SHRINKAGE = 2e-4
A_FEW = [(12, 0.08), (30, 0.04), (200, 0.005), (2000, 0.001)]  # sizes and rates
A_FEW_PERCENT = [(size, rate) for size in (200, 500, 2000) for rate in (0.01, 0.02, 0.03)]
MIXTURES = [(0.6, 0.4), (0.8, 0.2), (0.9, 0.1), (0.5, 0.3, 0.2), (0.6, 0.25, 0.15)]


def mixed_columns(columns, rng):
    """Bags with two or three honest formats."""
    for number in range(len(columns) // 4):
        shares = rng.choice(MIXTURES)
        parts = zip(rng.sample(columns, len(shares)), shares, strict=True)
        values = [v for c, share in parts for v in rng.choices(c["values"], k=int(1000 * share))]
        yield {"name": f"mixed {number}", "values": values}


def has_fixed_shape(values):
    """Short numbers do not count: one digit more is their natural tail."""
    return len(values[0]) > 4 and len(set(map(quality.outline, values[:300]))) == 1


def training_cases(real, seed):
    rng = random.Random(seed)
    made = [{"name": name, "values": invented.column(name, 2000, seed)} for name in invented.MAKERS]
    plain = real + made
    columns = plain + list(mixed_columns(real, rng))
    yield from quality.planted_cases(columns, seed, PLANTERS)
    yield from quality.planted_cases(plain, -seed, {"other": mishap if seed % 3 else probe})
    fixed = [column for column in plain if has_fixed_shape(column["values"])]
    for rates in A_FEW, A_FEW_PERCENT:
        yield from quality.planted_cases(fixed, seed, {"miscount": miscount}, rates)
    numbers = [column for column in plain if not any(map(str.isalpha, "".join(column["values"])))]
    yield from quality.planted_cases(numbers, seed, {"mistype": mistype}, A_FEW[:2])
    for column in plain[seed % 2 :: 2]:
        yield from quality.planted_cases([column], seed, {"habit": habit(rng)}, A_FEW_PERCENT)
    yield from quality.untouched_cases(columns, seed)
    yield from quality.untouched_cases(plain, -seed)


class Bag:
    def __init__(self, case):
        self.sample = heresy.Census(case.values)._sample()
        counts = self.sample.to_dict()
        planted = {v.encode() for v, odd in zip(case.values, case.truth, strict=True) if odd}
        self.counts = np.array(list(counts.values()), float)
        self.planted = self.counts * [value in planted for value in counts]


class Table:
    """A row for each shape of each bag, under given weights."""

    def __init__(self, bags, weights):
        rule = Rule(dict(zip(NAMES, weights, strict=True)))
        rows, counts, planted = [], [], []
        for bag in bags:
            shape_ids, shapes = terms(bag.sample, rule)
            rows += ([shape[name] for name in NAMES] for shape in shapes)
            counts.append(np.bincount(shape_ids, bag.counts))
            planted.append(np.bincount(shape_ids, bag.planted))
        self.terms = np.array(rows)
        self.bag = np.repeat(np.arange(len(bags)), [len(each) for each in counts])
        self.counts, self.planted = np.concatenate(counts), np.concatenate(planted)
        self.sizes, self.totals = self.by_bag(self.counts), self.by_bag(self.planted)
        self.is_planted = self.totals > 0
        # What one mistake costs in each bag, roughly.
        self.stakes = np.where(self.is_planted, 1 / (self.totals + 0.5), 4 / self.sizes)[self.bag]
        self.stakes /= self.is_planted.sum()

    def by_bag(self, values):
        return np.bincount(self.bag, values)

    def log_loss(self, chance, mislabelled):
        """With its slope in each chance."""
        honest = self.counts - self.planted
        odd, fine = chance + mislabelled, 1 - chance + mislabelled
        loss = -self.stakes @ (self.planted * np.log(odd) + honest * np.log(fine))
        return loss, self.stakes * (honest / fine - self.planted / odd)

    def task_loss(self, chance):
        """One less the expected F1, plus the cost of false alarms, with its slope."""
        hits, flags = self.by_bag(chance * self.planted), self.by_bag(chance * self.counts)
        f1_scale = self.is_planted / self.is_planted.sum() * 2 / (flags + self.totals + 1e-9)
        alarm_scale = ~self.is_planted / (~self.is_planted).sum() * FALSE_ALARM_COST / self.sizes
        per_flag = f1_scale * hits / (flags + self.totals + 1e-9) + alarm_scale
        slope = per_flag[self.bag] * self.counts - f1_scale[self.bag] * self.planted
        loss, log_slope = self.log_loss(chance, MISLABELLED)
        loss = 1 - f1_scale @ hits + alarm_scale @ flags + LOG_LOSS_SHARE * loss
        return loss, slope + LOG_LOSS_SHARE * log_slope

    def minimise(self, loss_of, start, used):
        terms = self.terms * used
        penalty = SHRINKAGE * terms.var(axis=0)
        # Searching in whitened coordinates takes a tenth of the steps.
        moments = terms.T @ terms / len(terms) + 1e-9 * np.eye(len(NAMES))
        whiten = np.linalg.inv(np.linalg.cholesky(moments)).T

        def objective(step):
            weights = start + whiten @ step
            chance = expit(terms @ weights)
            loss, slope = loss_of(chance)
            gradient = terms.T @ (slope * chance * (1 - chance)) + 2 * penalty * weights
            return loss + penalty @ weights**2, whiten.T @ gradient

        found = minimize(objective, np.zeros(len(NAMES)), jac=True, method="BFGS", tol=1e-5)
        return (start + whiten @ found.x) * used, found.fun


def settle(bags, weights, used, rounds):
    """Half steps, because whole ones would swing to and fro."""
    for _ in range(rounds):
        table = Table(bags, weights)
        found, loss = table.minimise(table.task_loss, weights, used)
        weights = (weights + found) / 2
    return dict(zip(NAMES, weights.round(2).tolist(), strict=True)), loss


def fit(bags):
    """Starts from no knowledge: plain logistic regression, and then the loss that counts."""
    used = np.ones(len(NAMES), bool)
    weights = np.array([-3.0 * (name == "bias") for name in NAMES])
    table = Table(bags, weights)
    weights, _ = table.minimise(lambda chance: table.log_loss(chance, 1e-9), weights, used)
    weights, _ = table.minimise(table.task_loss, weights, used)
    table = Table(bags, weights)
    weights, _ = table.minimise(table.task_loss, weights, used)
    return settle(bags, weights, used, ROUNDS)


def refit_without(bags, table, term):
    """Starts from the released weights, and their table."""
    used = np.array([name != term for name in NAMES])
    weights, _ = table.minimise(table.task_loss, RELEASED * used, used)
    return settle(bags, weights, used, 2)


def training_bags(columns):
    return [Bag(case) for seed in SEEDS for case in training_cases(columns, seed)]


def report(label, runs):
    """Prints the scorer's figures over (weights, cases) runs."""
    keys = ["planted AP", "planted F1", "untouched flagged"]
    figures = []
    for weights, cases in runs:
        with mock.patch("heresy.model.RULE", Rule(weights)):
            measured = quality.evaluate(DETECTORS["heresy"], cases)
        figures.append([measured[key] for key in keys])
    means = np.average(figures, axis=0, weights=[len(cases) for _, cases in runs])
    print(label, dict(zip(keys, means.round(4).tolist(), strict=True)), flush=True)


def table_of(name):
    return name.split(":")[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--validate", action="store_true")
    parser.add_argument("--ablate", action="store_true")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2], help="to report on")
    args = parser.parse_args()
    columns = quality.load(args.data / "columns.jsonl.gz")
    cases = [case for seed in args.seeds for case in quality.all_cases(seed, args.data)]

    if args.validate:
        tables = sorted({table_of(column["name"]) for column in columns})
        runs = []
        for left_out in (tables[fold::FOLDS] for fold in range(FOLDS)):
            bags = training_bags([c for c in columns if table_of(c["name"]) not in left_out])
            runs.append((fit(bags)[0], [c for c in cases if table_of(c.name) in left_out]))
        report("tables left out", runs)
    elif args.ablate:
        bags = training_bags(columns)
        table = Table(bags, RELEASED)
        for name in [None, *(name for name in NAMES if name != "bias")]:
            weights, loss = refit_without(bags, table, name)
            report(f"without {name or 'nothing'}: loss {loss:.4f}", [(weights, cases)])
    else:
        weights, loss = fit(training_bags(columns))
        report(f"loss {loss:.4f}", [(weights, cases)])
        lines = "".join(f'    "{name}": {weight},\n' for name, weight in weights.items())
        text = f'"""{weights_module.__doc__}"""\n\nWEIGHTS = {{\n{lines}}}\n'
        Path(weights_module.__file__).write_text(text)


if __name__ == "__main__":
    main()
