"""`heresy scan` as a whole process, against GoAccess, pandas and the import of NumPy.

python benchmarks/command.py             the races
python benchmarks/command.py memory      peak memory on inputs made to be hard on it
python benchmarks/command.py memory 10   the same, and a log of 10 GB from a pipe
"""

import csv
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from harness import Race, run

MILLION = 1_000_000
SCAN = [sys.executable, "-m", "heresy", "scan"]
AGENTS = [
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/{}.0.0.0 Safari/537.36",
    "Mozilla/5.0 (X11; Linux x86_64; rv:{0}.0) Gecko/20100101 Firefox/{0}.0",
    "Mozilla/5.0 (compatible; ExampleBot/{}.1; +https://example.com/bot)",
]
LATIN, CYRILLIC = "abcdefghijklmnopqrstuvwxyz", "абвгдежзиклмнопрстуфхцчшыэюя"


def vocabulary(rng: random.Random, letters: str = LATIN) -> list[str]:
    return ["".join(rng.choices(letters, k=rng.randint(3, 9))) for _ in range(5000)]


def varied_urls(count: int) -> Iterator[str]:
    rng = random.Random(1)
    words, number = vocabulary(rng), rng.randrange
    makers = [
        lambda: f"/product/{number(10**6)}/{'-'.join(rng.sample(words, 3))}",
        lambda: f"/search?q={'+'.join(rng.sample(words, number(1, 4)))}&page={number(1, 40)}",
        lambda: f"/api/v2/orders/{rng.getrandbits(64):016x}?user={number(10**7)}",
        lambda: f"/image/{number(10**5)}?size={number(1, 9)}00x{number(1, 9)}00",
        lambda: f"/static/js/{words[number(40)]}.js?v={number(10**9, 2 * 10**9)}",
        lambda: f"/tag/%D0%B6%D1%83%D0%BA-{rng.choice(words)}?from=2026-0{number(1, 10)}-15",
    ]
    for _ in range(count):
        yield rng.choice(makers)() + ("%27%20or%201=1--" if number(20_000) == 0 else "")


def log_lines(urls: Iterable[str]) -> Iterator[str]:
    rng = random.Random(2)
    agents = [agent.format(version) for agent in AGENTS for version in range(100, 130)]
    for index, url in enumerate(urls):
        client, second = rng.randrange(50_000), index // 20 % 86_400
        clock = f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}"
        yield (
            f"10.0.{client >> 8}.{client & 255} - - [02/Mar/2026:{clock} +0000] "
            f'"GET {url} HTTP/1.1" {404 if index % 50 == 0 else 200} {client + 300} '
            f'"https://example.com/" "{rng.choice(agents)}"\n'
        )


def rows(count: int, letters: str = LATIN) -> Iterator[list[str]]:
    rng = random.Random(3)
    words, number = vocabulary(rng, letters), rng.randrange
    yield ["id", "date", "name", "email", "sku", "price", "units", "country", "phone", "status"]
    for index in range(count):
        first, last = rng.choice(words), rng.choice(words)
        yield [
            str(index + 1),
            f"202{number(7)}-{number(1, 13):02}-{number(1, 29):02}" if number(50_000) else "n/a",
            f"{first.title()} {last.title()}",
            f"{first}.{last}@example.com",
            f"{words[number(20)][:3].upper()}-{number(10**5):05}",
            f"{number(1, 500)}.{number(100):02}",
            str(number(1, 20)),
            words[number(30)][:2].upper(),
            f"({number(200, 999)}) 555-{number(10**4):04}",
            words[number(4)],
        ]


def write_lines(path: Path, lines: Iterable[str]) -> str:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(lines)
    return str(path)


def write_table(path: Path, table: Iterable[list[str]], *, quoted: bool = False) -> str:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL).writerows(table)
    return str(path)


def process(*command: str) -> Callable[[], None]:
    def call() -> None:
        done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        if done.returncode not in (0, 1) or b"Traceback" in done.stderr:
            raise RuntimeError(done.stderr.decode())

    return call


def python(code: str) -> Callable[[], None]:
    return process(sys.executable, "-c", code)


def races() -> Iterator[Race]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for kind, path in [
            ("CSV", write_table(folder / "small.csv", rows(19))),
            ("log", write_lines(folder / "small.log", log_lines(varied_urls(20)))),
        ]:
            peers = {"import numpy": python("import numpy")}
            yield Race(f"`scan`, {kind} of 20 lines", process(*SCAN, path), peers)

        for kind, letters, quoted in [
            ("", LATIN, False),
            (", Cyrillic", CYRILLIC, False),
            (", every cell quoted", LATIN, True),
        ]:
            path = write_table(folder / "large.csv", rows(MILLION, letters), quoted=quoted)
            peers = {
                "pandas.read_csv": python(f"import pandas; pandas.read_csv({path!r}, dtype=str)")
            }
            yield Race(f"`scan`, CSV of 1M rows × 10{kind}", process(*SCAN, path), peers)

        fit = process(*SCAN[:-1], "fit", path, "-o", str(folder / "model.json"))
        yield Race("`fit`, the last of those", fit, peers)
        judge = process(*SCAN, "--model", str(folder / "model.json"), path)
        yield Race("`scan --model`, the same", judge, peers)

        if not shutil.which("goaccess"):
            print("GoAccess is not installed, so its race is left out.", file=sys.stderr)
            return
        path = write_lines(folder / "large.log", log_lines(varied_urls(MILLION)))
        goaccess = process("goaccess", path, "--log-format=COMBINED", "--no-progress", "-o", "json")
        yield Race("`scan`, access log of 1M lines", process(*SCAN, path), {"GoAccess": goaccess})


def peak_memory(work: str, blocks: Iterable[str]) -> None:
    """Pipes the text to `heresy scan`, and prints a row of Markdown."""
    start, size = time.perf_counter(), 0
    child = subprocess.Popen(SCAN, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    assert child.stdin
    with child.stdin as pipe:
        for block in blocks:
            size += pipe.write(block.encode())
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in (0, 1):
        raise RuntimeError(f"heresy exited with {child.returncode}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    cells = [work, f"{size / 1e6:,.0f} MB", f"{peak / 1e6:.0f} MB"]
    print("|", " | ".join(cells), f"| {time.perf_counter() - start:.0f} s |", flush=True)


def huge_log(gigabytes: float) -> Iterator[str]:
    """One stretch of log again and again, with other product numbers and searches each time."""
    block = "".join(log_lines(varied_urls(100_000)))
    for turn in range(int(gigabytes * 1e9 / len(block)) + 1):
        yield block.replace("/product/", f"/product/{turn}").replace("?q=", f"?q={turn}+")


def memory(gigabytes: float) -> None:
    print("| Input, from a pipe | Size | Peak memory | Time, with making it |\n|---|--:|--:|--:|")
    numbers = range(MILLION)
    peak_memory("Log, 1M parameter names", log_lines(f"/a?p{n:x}={n}" for n in numbers))
    paths = ("/" + "/".join(LATIN[int(digit)] * 2 for digit in f"{n:06}") for n in numbers)
    peak_memory("Log, 1M paths", log_lines(f"{path}?id={len(path)}" for path in paths))
    peak_memory("JSON Lines, 1M keys", (json.dumps({f"k{n}": n}) + "\n" for n in numbers))
    wide = (",".join(f"{n * 7919 + column:012x}" for column in range(300)) for n in range(60_000))
    peak_memory("CSV, 300 columns of distinct values", (row + "\n" for row in wide))
    if gigabytes:
        peak_memory("Access log", huge_log(gigabytes))


if __name__ == "__main__":
    if sys.argv[1:2] == ["memory"]:
        memory(float(sys.argv[2]) if sys.argv[2:] else 0)
    else:
        run(races())
