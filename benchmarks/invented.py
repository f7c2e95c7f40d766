"""Seeded makers of honest values, for the benchmarks and tests that need no real data."""

import base64
import random
import string
import uuid
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache

Maker = Callable[[random.Random], str]

SYLLABLES = [c + v for c in [*"bdfghklmnprstvw", "ch", "st", "br"] for v in "aeiou"]
CYRILLIC_SYLLABLES = [c + v for c in "бвгдзклмнпрст" for v in "аеиоуя"]
EPOCH = datetime(2000, 1, 1)


def word(rng: random.Random, syllables: list[str] = SYLLABLES) -> str:
    return "".join(rng.choices(syllables, k=rng.randint(2, 4)))


def moment(rng: random.Random) -> datetime:
    return EPOCH + timedelta(seconds=rng.randrange(25 * 365 * 86400))


def place(rng: random.Random, syllables: list[str] = SYLLABLES) -> str:
    words = [word(rng, syllables).title() for _ in range(rng.choices([1, 2, 3], [70, 25, 5])[0])]
    return rng.choices([" ", "-"], [85, 15])[0].join(words)


def user_agent(rng: random.Random) -> str:
    system = rng.choice(
        [
            "Windows NT 10.0; Win64; x64",
            f"Macintosh; Intel Mac OS X 10_{rng.randint(9, 15)}_{rng.randint(1, 7)}",
            "X11; Linux x86_64",
            f"Linux; Android {rng.randint(8, 14)}; SM-G{rng.randint(100, 999)}F",
        ]
    )
    major = rng.randint(80, 130)
    if rng.random() < 0.25:
        return f"Mozilla/5.0 ({system}; rv:{major}.0) Gecko/20100101 Firefox/{major}.0"
    chrome = f"Chrome/{major}.0.{rng.randint(3000, 6999)}.{rng.randint(0, 199)}"
    return f"Mozilla/5.0 ({system}) AppleWebKit/537.36 (KHTML, like Gecko) {chrome} Safari/537.36"


def url(rng: random.Random) -> str:
    path = "/".join(word(rng) for _ in range(rng.randint(1, 3)))
    query = rng.choice(["", f"?id={rng.randrange(10**6)}", f"?q={word(rng)}&p={rng.randrange(50)}"])
    return f"https://{word(rng)}.example/{path}/{rng.randrange(10**5)}{query}"


def recurring(maker: Maker, distinct: int) -> Maker:
    """Draws from a fixed stock of values, a few of them common and most of them rare."""

    @cache
    def stock() -> list[str]:
        rng = random.Random(distinct)
        return [maker(rng) for _ in range(distinct)]

    return lambda rng: stock()[int((distinct + 1) ** rng.random()) - 1]


def dwindling(*choices: str) -> Maker:
    """Each choice is a third as common as the one before."""
    return lambda rng: rng.choices(choices, [3.0**-rank for rank in range(len(choices))])[0]


def letters(rng: random.Random, count: int) -> str:
    return "".join(rng.choices(string.ascii_uppercase, k=count))


MAKERS: dict[str, Maker] = {
    "dates": lambda rng: moment(rng).date().isoformat(),
    "timestamps": lambda rng: moment(rng).isoformat() + "Z",
    "short dates": lambda rng: "{0.month}/{0.day}/{0.year}".format(moment(rng)),
    "codes": lambda rng: f"{letters(rng, 2)}-{rng.randrange(10**6):06}",
    "order numbers": lambda rng: f"ORD-{rng.randrange(10**7):07}",
    "postcodes": lambda rng: f"{rng.randrange(10**5):05}",
    "phones": lambda rng: "({}) {}-{:04}".format(*rng.sample(range(200, 1000), 3)),
    "ids": lambda rng: str(rng.randrange(10**6)),
    "counts": lambda rng: str(int(rng.lognormvariate(3, 1.5))),
    "ages": lambda rng: str(int(rng.triangular(8, 108, 30))),
    "prices": lambda rng: f"{rng.lognormvariate(3, 1):.2f}",
    "readings": lambda rng: str(round(rng.gauss(0, 20), 3)),
    "fractions": lambda rng: str(rng.uniform(0.001, 100)),
    "versions": lambda rng: ".".join(str(int(rng.expovariate(0.2))) for _ in range(3)),
    "addresses": lambda rng: ".".join(str(rng.randrange(256)) for _ in range(4)),
    "UUIDs": lambda rng: str(uuid.UUID(int=rng.getrandbits(128), version=4)),
    "hashes": lambda rng: rng.randbytes(20).hex(),
    "short hashes": lambda rng: rng.randbytes(4).hex(),
    "tokens": lambda rng: base64.urlsafe_b64encode(rng.randbytes(24)).decode(),
    "plates": lambda rng: "".join(rng.choices(string.ascii_uppercase + string.digits, k=6)),
    "emails": lambda rng: f"{word(rng)}{rng.choice(['.', '', '_'])}{word(rng)}@{word(rng)}.example",
    "slugs": lambda rng: "-".join(word(rng) for _ in range(rng.randint(1, 6))),
    "URLs": url,
    "names": place,
    "sentences": lambda rng: " ".join(word(rng) for _ in range(rng.randint(2, 25))).capitalize(),
    "categories": recurring(word, 6),
    "colours": dwindling("red", "blue", "green", "white", "yellow", "turquoise", "tan"),
    "states": dwindling("ACTIVE", "CLOSED", "NEW", "SUSPENDED", "PENDING", "ARCHIVED"),
    "countries": dwindling("France", "Spain", "Italy", "Germany", "Peru", "Netherlands"),
    "city names": recurring(place, 5000),
    "Cyrillic city names": recurring(lambda rng: place(rng, CYRILLIC_SYLLABLES), 5000),
    "user agents": recurring(user_agent, 2000),
}


def column(name: str, size: int, seed: int = 0) -> list[str]:
    """Each value is an object of its own, as it is when read from a file."""
    rng = random.Random(f"{seed}:{name}")
    return [MAKERS[name](rng).encode().decode() for _ in range(size)]
