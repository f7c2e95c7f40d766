"""Draws docs/chart.svg from the tables of docs/benchmarks.md, so that each figure stands once."""

from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).parents[1] / "docs"
OURS, THEIRS = "#b3261e", "#9aa0a6"
RACES = {
    "`scan`, access log of 1M lines": "Scan a log of 1M lines\nagainst GoAccess",
    "`detect`, Arrow, 10M dates": "10M dates in Arrow\nagainst counting masks",
    "`detect`, 1,000,000 codes": "1M codes in a list\nagainst counting masks",
    "`detect`, 1,000,000 URLs": "1M distinct URLs\nagainst counting masks",
    "`is_heretic` on each of 10,000 dates": "One date, by a model\nagainst a regex",
    "`scan`, CSV of 1M rows × 10": "Scan a CSV of 1M rows\nagainst loading it in pandas",
}
DETECTORS = ["heresy", "markov", "rare_mask", "knn", "levenshtein_lof", "isolation_forest"]


def cells(first: str) -> list[str]:
    lines = (DOCS / "benchmarks.md").read_text("utf-8").splitlines()
    return next(line for line in lines if line.startswith(f"| {first} |")).strip("| ").split(" | ")


def draw(axes, title: str, bars: dict[str, str], colours: list[str]) -> None:
    lengths = [float(text.rstrip("×")) for text in bars.values()]
    axes.bar_label(axes.barh(list(bars), lengths, color=colours), list(bars.values()), padding=3)
    axes.set_title(title, loc="left", fontweight="bold")
    axes.set(xticks=[], xlim=(0, 1.18 * max(lengths)))
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


if __name__ == "__main__":
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "heresy", "font.size": 9})
    figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3), layout="constrained")
    draw(left, "Times faster", {label: cells(work)[-1] for work, label in RACES.items()}, [OURS])
    scores = {name: cells(f"`{name}`")[2] for name in DETECTORS}
    draw(right, "F1 on planted intruders", scores, [OURS] + [THEIRS] * (len(DETECTORS) - 1))
    figure.savefig(DOCS / "chart.svg", metadata={"Date": None, "Creator": None})
