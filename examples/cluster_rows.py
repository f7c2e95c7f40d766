"""Groups the rows of a matrix file, by k-means and by hierarchical clustering.

The file is tab-separated UTF-8. Its first line names the columns, and each later line is a
row's name followed by its numbers.
"""

import argparse
import csv
from collections.abc import Iterable
from pathlib import Path

from heresy import linkage, vectors


def read_matrix(path: Path) -> tuple[list[str], list[list[float]]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.reader((text.rstrip() for text in file), delimiter="\t", strict=True)
        lines = (line for line in reader if any(map(str.strip, line)))
        width = len(next(lines, []))
        if width < 2:
            raise ValueError("the first line must name the columns, with tabs between them")
        names, rows = [], []
        for line in lines:
            try:
                if len(line) != width:
                    raise ValueError(f"{len(line)} fields, but the first line has {width}")
                rows.append([float(field) for field in line[1:]])
            except ValueError as error:
                raise ValueError(f"line {reader.line_num}: {error}") from None
            names.append(line[0].strip())
    return names, rows


def listed(names: Iterable[str]) -> str:
    return ", ".join(map(repr, names))  # repr keeps control characters out of the terminal


def report(path: Path, k: int, metric: str) -> None:
    names, rows = read_matrix(path)

    found = vectors.kmeans(rows, k, metric, n_init=10)
    print(f"k-means, inertia {found.inertia:.2f}")
    for cluster in range(k):
        members = [names[row] for row in (found.labels == cluster).nonzero()[0]]
        more = f" and {len(members) - 4} more" if len(members) > 4 else ""
        print(f"  {cluster}: {listed(members[:4])}{more}")

    print("The first merges of average linkage")
    groups = [[name] for name in names]
    for left, right, height, _ in linkage(vectors.pdist(rows, metric))[:5]:
        groups.append(groups[int(left)] + groups[int(right)])
        print(f"  {height:.3f}: {listed(groups[-1])}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("-k", type=int, default=4, help="how many clusters (default: 4)")
    parser.add_argument("--metric", default="pearson", help="or cosine, euclidean, tanimoto")
    options = parser.parse_args()
    try:
        report(options.path, options.k, options.metric)
    except (OSError, ValueError, csv.Error) as error:
        parser.exit(2, f"{options.path}: {error}\n")
