"""The weights of the judge's rule. Written by benchmarks/fit_weights.py."""

WEIGHTS = {
    "distance": 3.57,
    "rare_runs": 7.09,
    "new_run": 7.28,
    "rare_step": 2.8,
    "edge_mark": 3.88,
    "new_letter": 1.5,
    "new_bracket": -4.91,
    "new_exotic": 6.54,
    "stray_space": 9.3,
    "overlong": 0.42,
    "bias": -20.19,
    "spread": -0.86,
    "variety": -1.65,
    "novelty": -9.44,
    "contamination": 111.04,
}
