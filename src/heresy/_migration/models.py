"""Models of format 1, which knew only shapes and, in plain text, a vocabulary.

Their counts of shapes carry over. The other sorts of evidence learn from stand-ins for the values:
the words, and an example of each shape. Nothing was known of numbers or dates, so those stay out.
"""

import math
from collections import Counter
from itertools import groupby
from typing import Any

from heresy._census.census import Census
from heresy._distance.kinds import EXAMPLES, shape_of
from heresy._evidence.casing import Casing
from heresy._evidence.checks import EDGE, checked, checked_real
from heresy._evidence.damage import Damage
from heresy._evidence.evidence import Evidence
from heresy._evidence.genres import Genres
from heresy._evidence.judge import Judge
from heresy._evidence.layouts import Layouts
from heresy._evidence.placeholders import Placeholders
from heresy._evidence.signs import Sign
from heresy._evidence.structure import Structure
from heresy._evidence.substitutions import Substitutions
from heresy._evidence.typos import Typos
from heresy._evidence.variants import Variants

[SPACE] = shape_of(" ")
MEMBERS = [
    {"␀": "\0", "⬚": "\u200b", "⇥": "\t", "↵": "\n", "⍽": "\xa0"}.get(e, e) for e in EXAMPLES
]
SHORT_RUN, OTHER_LENGTHS = 15, 32  # as in profile.pxd
MODULUS = 17  # by which format 1 counted the lengths of long runs
WHOLE_VALUES = 256  # the reach of a vocabulary that is not of prefixes
MOSTLY = 0.95
MAX_STAND_IN = 256  # characters
# What the bag was like can be read from how format 1 had scaled these weights.
BASE_WEIGHTS = {"strict_run": 6.61, "new_step": 0.58, "many_new_steps": 6.71, "tainted_run": 9.59}
BASE_BIAS, BASE_SPREAD = -18.76, -1.89

Saved = dict[str, Any]
Steps = dict[tuple[int, int], tuple[int, Counter[int]]]


def migrate(saved: Saved) -> Saved:
    old = saved["judge"]
    shapes = known_shapes(saved)
    evidence = learn(stand_ins(shapes), Placeholders, Damage)
    if "damage" in evidence:
        for sign in Sign.SPREADSHEET_NUMBER, Sign.SPREADSHEET_DATE:  # shapes cannot tell of these
            evidence["damage"]["shares"][sign] = 1
    if sum(shapes.values()) > MOSTLY * old["profile"]["weight"]:
        evidence |= learn(stand_ins(shapes), Layouts, Casing)
    if vocabulary := old["vocabulary"]:
        evidence |= learn(vocabulary["words"], Variants, Typos, Substitutions)
        if vocabulary["reach"] == WHOLE_VALUES:
            evidence |= learn(vocabulary["words"], Placeholders)
    if old["profile"]["weight"] >= 3:
        evidence["structure"] = structure_of(old, shapes)
        evidence["spacing"] = spacing_of(old["profile"])
    else:
        evidence = {}
    familiar = [[list(shape.strip(bytes([SPACE]))), weight] for shape, weight in shapes.items()]
    return {
        "format": 2,
        "sensitivity": saved["sensitivity"],
        "size": saved["size"],
        "patterns": saved["patterns"],
        "mixed": [],
        "judge": {"noise": old["noise"], "evidence": evidence, "familiar": familiar},
    }


def known_shapes(saved: Saved) -> dict[bytes, int]:
    """The familiar ones, and the shortest of each pattern for the weight that those leave."""
    shapes = Counter({bytes.fromhex(x): checked(n, 1) for x, n in saved["judge"]["familiar"]})
    left = saved["judge"]["profile"]["weight"] - shapes.total()
    for pattern in saved["patterns"]:
        parts = [(kinds[-1], checked(least, 0)) for kinds, least, _ in pattern["parts"]]
        weight = round(left * checked_real(pattern["share"], 0, 1))
        is_spelt_out = all(len(kinds) == 1 for kinds, _, _ in pattern["parts"])
        if weight > 0 and is_spelt_out and sum(least for _, least in parts) <= MAX_STAND_IN:
            shapes[b"".join(bytes([kind]) * least for kind, least in parts)] += weight
    return shapes


def stand_ins(shapes: dict[bytes, int]) -> dict[str, int]:
    return {"".join(MEMBERS[kind] for kind in shape): weight for shape, weight in shapes.items()}


def learn(counts: dict[str, int], *sorts: type[Evidence]) -> Saved:
    census = Census()
    census.update(list(counts), [checked(count, 1, 1 << 48) for count in counts.values()])
    state: Saved = Judge.learn(census._sample(), sorts).state()["evidence"]
    return state


def steps_of(profile: Saved) -> Steps:
    return {(a, b): (count, Counter(dict(runs))) for a, b, count, runs in profile["steps"]}


def spacing_of(profile: Saved) -> Saved:
    steps = steps_of(profile)
    leading, trailing = (steps.get(step, (0,))[0] for step in ((EDGE, SPACE), (SPACE, EDGE)))
    doubled = sum(n - runs[1] for (a, b), (n, runs) in steps.items() if a != EDGE and b == SPACE)
    return {"shares": [min(1, max(0, n) / profile["weight"]) for n in (leading, trailing, doubled)]}


def trim(steps: Steps, weight: int) -> int:
    """Shapes no longer have spaces at their ends. Returns how many values may have lost theirs."""
    leading, _ = steps.pop((EDGE, SPACE), (0, None))
    trailing, _ = steps.pop((SPACE, EDGE), (0, None))
    for (first, second), (count, runs) in list(steps.items()):
        if leading and first == SPACE:
            step, moved = (EDGE, second), min(count, leading)
        elif trailing and second == SPACE:
            step, moved, runs = (first, EDGE), min(count, trailing), Counter({1: count})
        else:
            continue
        own, own_runs = steps.get(step, (0, Counter()))
        own_runs += Counter({length: -(-n * moved // count) for length, n in runs.items()})
        steps[step] = min(weight, own + moved), own_runs
    return max(leading, trailing)


def profile_of(old: Saved, shapes: dict[bytes, int]) -> Saved:
    """A long run gets its true length back if only one that is known fits its count."""
    weight, steps = old["weight"], steps_of(old)
    padded = trim(steps, weight)
    lengths = {len(list(run)) for shape in shapes for _, run in groupby(shape)}
    long = [length for length in sorted(lengths) if length > SHORT_RUN]
    is_complete = len(long) <= 3 and sum(shapes.values()) > MOSTLY * weight
    long = long if is_complete else []
    cell_of = {SHORT_RUN + 1 + n % MODULUS: SHORT_RUN + 1 + i for i, n in enumerate(long)}

    def recounted(runs: Counter[int]) -> list[list[int]]:
        cells: Counter[int] = Counter()
        for cell, count in runs.items():
            cells[cell if cell <= SHORT_RUN else cell_of.get(cell, OTHER_LENGTHS)] += count
        return [[cell, min(weight, count)] for cell, count in sorted(cells.items())]

    return {
        "weight": weight,
        "total": weight,
        "symbols": [[k, max(0, n - padded * (k == SPACE))] for k, n in old["symbols"]],
        "steps": [[*step, count, recounted(runs)] for step, (count, runs) in steps.items()],
        "long_lengths": long,
    }


def references_of(old: Saved) -> Saved:
    kinds = [kind for kind, _ in old["profile"]["symbols"]]
    space = 2 * (kinds.index(SPACE) + 1) if SPACE in kinds else 0
    padding = bytes([space, space + 1]) if 0 < space < 255 else b""
    references = []
    for reference in old["formats"]["references"]:
        tokens = reference["tokens"]
        kept = [at for at, token in enumerate(tokens) if token not in tuple(padding)]
        tokens = tokens[kept[0] : kept[-1] + 1] if kept else []
        references.append({"weight": reference["weight"], "tokens": tokens})
    formats = old["formats"]
    return {
        "costs": formats["costs"],
        "long_length": formats["long_length"],
        "references": references,
    }


def genres_of(shapes: dict[bytes, int]) -> Saved:
    """Where no shape is known, no genre is rare."""
    learned = learn(stand_ins(shapes), Structure) if shapes else {}
    genres: Saved = learned["structure"]["genres"] if learned else Genres().state()
    return genres


def structure_of(old: Saved, shapes: dict[bytes, int]) -> Saved:
    weight = old["profile"]["weight"]
    scaled = {
        name: checked_real(old["weights"][name]) / base for name, base in BASE_WEIGHTS.items()
    }
    words = old["vocabulary"]["words"] if old["vocabulary"] else {}
    is_closed = bool(words) and old["vocabulary"]["reach"] == WHOLE_VALUES
    references = references_of(old)
    unknown = {"share": 0, "variety": 0, "gap": 0, "uniqueness": 0, "foreignness": 0}
    return {
        "genres": genres_of(shapes),
        "context": {
            "spread": (min(old["priors"]) - BASE_BIAS) / BASE_SPREAD,
            "variety": math.log(min(1, len(words) / weight)) if is_closed else -0.5,
            "strictness": min(1, scaled["strict_run"]),
            "trust": scaled["new_step"],
            "settledness": min(1, scaled["many_new_steps"]),
            "taint": min(1, scaled["tainted_run"]),
        },
        "profile": profile_of(old["profile"], shapes),
        "references": references,
        "classes": {
            "core": unknown,
            "rest": [unknown] * len(references["references"]),
            "scatter": 0,
        },
    }
