import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "cluster_rows.py"
TABLE = "Name\ta\tb\tc\nup\t1\t2\t3\ndown\t3\t2\t1\nalso up\t2\t4\t6\n"


def run_example(folder, text):
    path = folder / "rows.tsv"
    path.write_text(text)
    command = [sys.executable, EXAMPLE, path, "-k", "2"]
    return subprocess.run(command, capture_output=True, text=True)


def test_groups_rows_both_ways(tmp_path):
    by_kmeans, by_linkage = run_example(tmp_path, TABLE).stdout.split("average linkage\n")
    assert ": 'up', 'also up'\n" in by_kmeans
    assert by_linkage.startswith("  0.000: 'up', 'also up'\n")


def test_names_the_line_that_it_cannot_read(tmp_path):
    finished = run_example(tmp_path, TABLE + "short\t1\n")
    assert finished.returncode == 2
    assert "line 5: 2 fields, but the first line has 4" in finished.stderr
