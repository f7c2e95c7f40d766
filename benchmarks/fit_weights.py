"""Fits the weights of the evidence, and rewrites src/heresy/_evidence/weights.py.

python benchmarks/fit_weights.py DATA_FOLDER             fit, starting from no knowledge
python benchmarks/fit_weights.py DATA_FOLDER --validate  score on families left out of the fit
python benchmarks/fit_weights.py DATA_FOLDER --ablate    the loss without each term in turn

The fit never sees the families that defects.py sets aside, the dirty suite, or the seeds that the
reported figures plant their intruders with.
"""

import argparse
import random
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import defects
import invented
import numpy as np
import quality
import spoiled
from intruders import PLANTERS, habit, miscount, mishap, mistype, probe
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

import heresy
from heresy._evidence import sorts  # noqa: F401 (fills FITTED)
from heresy._evidence import weights as weights_module
from heresy._evidence.evidence import FITTED

TERMS = [(name, term) for name, weights in FITTED.items() for term in weights.terms]
FIRST_TERM = {name: TERMS.index((name, weights.terms[0])) for name, weights in FITTED.items()}
GENERAL = ("structure", "small classes", "large classes")
IS_SPECIFIC = np.array([name != "structure" for name, _ in TERMS])
IS_BIAS = np.array([term.endswith("bias") for _, term in TERMS])
IS_CAUTIOUS = np.array([name not in GENERAL for name, _ in TERMS])
CAUTION = 0.75  # log-odds; a sort with few real cases is surer of them than other tables bear out
EVERY_TERM = np.ones(len(TERMS), bool)
FOLDS = 3
ROUNDS = 4  # the terms depend on which values the weights set aside, so the two settle in turn
# What all the bags of each suite together count for.
STAKES = {
    "defects": 1.6,
    "clean": 2.4,
    "planted": 0.7,
    "accidents": 0.25,
    "spoiled": 0.5,
    "untouched": 0.4,
    "thinned": 0.3,
}
LOG_LOSS_SHARE = 0.15  # keeps the ranking honest far from the cut
ALONE_SHARE = 0.05
MISLABELLED = 0.005
SHRINKAGE = 7e-6
PLAINLY_HONEST = 0.1  # a score; only one in THINNING such values is looked at
THINNING = 20
LARGE_FAMILY = 8  # columns
A_FEW = [(8, 0.1), (12, 0.08), (30, 0.04), (200, 0.005), (2000, 0.001)]  # sizes and rates
A_FEW_PERCENT = [(size, rate) for size in (200, 500, 2000) for rate in (0.01, 0.03, 0.1)]
MIXTURES = [(0.6, 0.4), (0.8, 0.2), (0.9, 0.1), (0.5, 0.3, 0.2), (0.6, 0.25, 0.15)]


@dataclass
class Bag:
    suite: str
    census: heresy.Census
    values: list[str]  # those that count, each once
    weights: list[int]
    is_odd: list[bool]
    is_labelled: bool = True  # if not, its own values may have defects
    stake: float = 1  # beside the other bags of its suite


def real_bags(columns):
    """Each distinct value counts once, as in defects.py. A large family repeats its own quirks."""
    sizes = Counter(column["family"] for column in columns)
    for column in columns:
        values = sorted(set(column["values"]) - set(column["grey"]))
        is_odd = [value in column["defects"] for value in values]
        suite = "defects" if column["defects"] else "clean"
        stake = min(1, LARGE_FAMILY / sizes[column["family"]]) ** 0.5
        census = heresy.Census(column["values"])
        yield Bag(suite, census, values, [1] * len(values), is_odd, stake=stake)


def bags_of(suite, cases, unlabelled=()):
    for case in cases:
        counts = Counter(case.values)
        odd = {value for value, is_odd in zip(case.values, case.truth, strict=True) if is_odd}
        is_odd = [value in odd for value in counts]
        census = heresy.Census(case.values)
        is_labelled = case.name.partition(" n=")[0] not in unlabelled
        own_suite = suite if odd or suite == "thinned" else "untouched"
        yield Bag(own_suite, census, [*counts], [*counts.values()], is_odd, is_labelled)


def mixed_columns(rng):
    """Bags with two or three honest formats."""
    names = ["dates", "ids", "UUIDs", "emails", "phones", "codes", "URLs", "addresses", "names"]
    for number in range(40):
        shares = rng.choice(MIXTURES)
        parts = zip(rng.sample(names, len(shares)), shares, strict=True)
        values = [v for name, share in parts for v in invented.column(name, int(1000 * share))]
        yield {"name": f"mixed {number}", "values": values}


def thinned_cases(columns, rng):
    """The honest values of real columns, but with only one or two left of some minority.

    Real tables have such rarities, as of "West Point" among one-word towns, but too few to fit to.
    """
    for column in columns:
        doubtful = {*column["defects"], *column["grey"]}
        values = [value for value in column["values"] if value not in doubtful]
        kinds = {value: set(quality.outline(value)) for value in set(values)}
        holders = Counter(kind for value in values for kind in kinds[value])
        minor = sorted(kind for kind, count in holders.items() if 3 <= count <= 0.7 * len(values))
        for kind in rng.sample(minor, min(2, len(minor))):
            kept = [value for value in values if kind not in kinds[value]]
            rare = rng.sample([v for v in values if kind in kinds[v]], rng.choice([1, 2]))
            if len(set(kept)) > 1:
                yield spoiled.with_odd("thinned", column["name"], kept + rare, [])


def has_fixed_shape(values):
    """Short numbers do not count: one digit more is their natural tail."""
    return not values[0].isdigit() and len(set(map(quality.outline, values[:300]))) == 1


def accidents(columns, rng):
    """More faults than the planted suite has, so that the weights are not fitted to those alone."""
    yield from quality.planted_cases(columns, 4, {"mishap": mishap})
    yield from quality.planted_cases(columns[::2], 4, {"probe": probe})
    fixed = [column for column in columns if has_fixed_shape(column["values"])]
    yield from quality.planted_cases(fixed, 4, {"miscount": miscount}, A_FEW)
    numbers = [c for c in columns if not any(map(str.isalpha, "".join(c["values"])))]
    yield from quality.planted_cases(numbers, 4, {"mistype": mistype}, A_FEW[:3])
    for column in columns[1::2]:
        yield from quality.planted_cases([column], 4, {"habit": habit(rng)}, A_FEW_PERCENT)
    yield from spoiled.misspelt(columns, rng)


def training_bags(wild, others):
    """`others` are real columns whose own defects are not labelled."""
    rng = random.Random(0)
    made = [{"name": name, "values": invented.column(name, 2000, 4)} for name in invented.MAKERS]
    made += mixed_columns(rng)
    clean, names = defects.clean(wild), {column["name"] for column in others}
    return [
        *real_bags(wild),
        *bags_of("thinned", thinned_cases(wild, rng)),
        *bags_of("planted", quality.planted_cases(clean, 3, PLANTERS)),
        *bags_of("planted", quality.planted_cases(others + made, 3, PLANTERS), names),
        *bags_of("planted", quality.planted_cases(others, 4, PLANTERS), names),
        *bags_of("accidents", accidents(clean[::3] + others + made, rng), names),
        *bags_of("spoiled", [case for seed in range(6) for case in spoiled.cases(seed)]),
        *bags_of("untouched", quality.untouched_cases(clean + made * 3, 3)),
    ]


def assign(weights):
    for name, fitted in FITTED.items():
        fitted.assign(weights[FIRST_TERM[name] :])


def traces(bag):
    """Maps (sums of terms, other log-odds, is odd) to the weight of the values that have them."""
    model = heresy.fit(bag.census)
    found = Counter()
    for index, (value, weight, is_odd) in enumerate(
        zip(bag.values, bag.weights, bag.is_odd, strict=True)
    ):
        if not is_odd and model.score(value) < PLAINLY_HONEST:
            if index % THINNING:
                continue
            weight *= THINNING
        sums, unfitted = model._judge.trace(value)
        if not (is_odd or bag.is_labelled) or bag.suite == "thinned":
            sums = [each for each in sums if each[0] in GENERAL]
        found[tuple((name, *terms) for name, terms in sums), unfitted, is_odd] += weight
    return found


class Table:
    """The terms of each bag's values, under given weights. Each value's gravest sum counts."""

    def __init__(self, bags, weights):
        assign(weights)
        places, terms, ends, constants, starts, values = [], [], [0], [], [], []
        for number, bag in enumerate(bags):
            for (sums, unfitted, is_odd), weight in traces(bag).items():
                starts.append(len(constants))
                values.append((number, weight, is_odd))
                for name, *own in sums:
                    places += range(FIRST_TERM[name], FIRST_TERM[name] + len(own))
                    terms += own
                    ends.append(len(terms))
                ends.append(len(terms))
                constants += [0] * len(sums) + [unfitted]
        self.terms = sparse.csr_array((terms, places, ends), (len(constants), len(TERMS)))
        self.terms.eliminate_zeros()
        self.constants, self.starts = np.array(constants), np.array(starts)
        self.value_of = np.repeat(np.arange(len(starts)), np.diff([*starts, len(constants)]))
        self.bag, self.counts, self.is_odd = np.array(values).T
        self.odd = self.counts * self.is_odd
        self.totals = self.by_bag(self.odd)
        sizes = Counter()
        for bag in bags:
            sizes[bag.suite] += bag.stake
        self.bag_stakes = np.array([STAKES[b.suite] * b.stake / sizes[b.suite] for b in bags])
        # What one mistake costs in each bag, roughly.
        self.stakes = self.counts * (self.bag_stakes / (self.totals + 1))[self.bag]
        self.specific = np.flatnonzero(abs(self.terms) @ IS_SPECIFIC)
        self.specific_signs = 1 - 2 * self.is_odd[self.value_of[self.specific]]
        self.specific_stakes = ALONE_SHARE * self.stakes[self.value_of[self.specific]]

    def by_bag(self, values):
        return np.bincount(self.bag, values)

    def log_loss(self, chance):
        """With its slope in each chance."""
        right = (np.where(self.is_odd, chance, 1 - chance) + MISLABELLED) / (1 + MISLABELLED)
        return -self.stakes @ np.log(right), self.stakes / right * (1 - 2 * self.is_odd)

    def task_loss(self, chance):
        """One less the expected F1 of a bag with defects, or the chance of a flag in another."""
        hits, flags = self.by_bag(chance * self.odd), self.by_bag(chance * self.counts)
        both = flags + self.totals + 1e-9
        losses = np.where(self.totals, 1 - 2 * hits / both, flags / (1 + flags))
        per_flag = self.bag_stakes * np.where(self.totals, 2 * hits / both**2, (1 + flags) ** -2)
        per_hit = self.bag_stakes * 2 / both
        slope = per_flag[self.bag] * self.counts - per_hit[self.bag] * self.odd
        loss, log_slope = self.log_loss(chance)
        return self.bag_stakes @ losses + LOG_LOSS_SHARE * loss, slope + LOG_LOSS_SHARE * log_slope

    def objective(self, loss_of, weights, softness):
        """The gravest sum is softened, so that every sort of evidence has a slope."""
        sums = self.terms @ weights + self.constants
        gravest = np.maximum.reduceat(sums, self.starts)
        pulls = np.exp((sums - gravest[self.value_of]) / softness)
        total = np.add.reduceat(pulls, self.starts)
        chance = expit(gravest + softness * np.log(total))
        loss, slope = loss_of(chance)
        slope = (slope * chance * (1 - chance) / total)[self.value_of] * pulls
        loss += SHRINKAGE * weights @ weights
        # Each specific sort must also be right alone, or the others would let it drift.
        wrongness = sums[self.specific] * self.specific_signs
        loss += self.specific_stakes @ np.logaddexp(0, wrongness)
        slope[self.specific] += self.specific_stakes * self.specific_signs * expit(wrongness)
        return loss, slope @ self.terms + 2 * SHRINKAGE * weights

    def minimise(self, loss_of, start, used=EVERY_TERM, softness=0.3, steps=60):
        # Many terms go together, so steps are taken along axes on which they do not.
        stakes = self.stakes[self.value_of] * expit(self.terms @ start + 2) ** 0.5
        curvature = ((self.terms.T * stakes) @ self.terms).toarray() * np.outer(used, used) / 20
        sizes, axes = np.linalg.eigh(curvature + 10 * SHRINKAGE * np.eye(len(start)))
        stride = (axes / np.sqrt(sizes)) @ axes.T * used

        def objective(step):
            loss, slope = self.objective(loss_of, start + stride @ step, softness)
            return loss, slope @ stride

        options = {"maxiter": steps, "maxcor": 40}
        found = minimize(objective, 0 * start, jac=True, method="L-BFGS-B", options=options)
        return start + stride @ found.x, found.fun


def settle(bags, weights, rounds):
    """Two thirds of each step, because whole ones would swing to and fro."""
    for _ in range(rounds):
        table = Table(bags, weights)
        found, loss = table.minimise(table.task_loss, weights)
        weights = (weights + 2 * found) / 3
    return weights, loss


def fit(bags):
    """Plain logistic regression first, and then the loss that counts."""
    weights = -4.0 * IS_BIAS
    for _ in range(2):
        table = Table(bags, weights)
        weights, _ = table.minimise(table.log_loss, weights, softness=1)
    weights, loss = settle(bags, weights, ROUNDS)
    return (weights - CAUTION * IS_BIAS * IS_CAUTIOUS).round(2), loss


def released():
    return np.array([weights_module.WEIGHTS.get(name, {}).get(term, 0.0) for name, term in TERMS])


def write(weights):
    lines = defaultdict(str)
    for (name, term), weight in zip(TERMS, weights.tolist(), strict=True):
        lines[name] += f'        "{term}": {weight + 0},\n'
    body = "".join(f'    "{name}": {{\n{lines[name]}    }},\n' for name in sorted(lines))
    text = f'"""{weights_module.__doc__}"""\n\nWEIGHTS = {{\n{body}}}\n'
    Path(weights_module.__file__).write_text(text)


def report(label, figures):
    print(label, {name: round(value, 3) for name, value in figures.items()}, flush=True)


def validate(wild, others):
    measures, planted = [], []
    for fold in range(FOLDS):
        is_left_out = [defects.lot(column) // 4 % FOLDS == fold for column in wild]
        kept = [column for column, out in zip(wild, is_left_out, strict=True) if not out]
        left_out = [column for column, out in zip(wild, is_left_out, strict=True) if out]
        assign(fit(training_bags(kept, others))[0])
        measures += map(defects.measure, left_out)
        planted += defects.planted_f1(left_out)
    report("left out:", defects.summarise(measures) | {"planted F1": float(np.mean(planted))})


def ablate(bags):
    fitted = released() + CAUTION * IS_BIAS * IS_CAUTIOUS
    table = Table(bags, fitted)
    weights, best = table.minimise(table.task_loss, fitted)
    for index, (name, term) in enumerate(TERMS):
        if not term.endswith("bias"):
            used = np.arange(len(TERMS)) != index
            loss = table.minimise(table.task_loss, weights * used, used, steps=25)[1]
            print(f"{loss - best:+.4f} without", name, term, flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--validate", action="store_true")
    parser.add_argument("--ablate", action="store_true")
    args = parser.parse_args()
    wild, others = defects.load(args.data), quality.load(args.data / "columns.jsonl.gz")
    if args.validate:
        validate(wild, others)
    elif args.ablate:
        ablate(training_bags(wild, others))
    else:
        weights, loss = fit(training_bags(wild, others))
        write(weights)
        assign(weights)
        report(f"loss {loss:.4f}:", defects.evaluate(wild))


if __name__ == "__main__":
    main()
