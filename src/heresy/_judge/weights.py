"""The weights of the judge's rule. Written by benchmarks/fit_weights.py."""

WEIGHTS = {
    "distance": 3.61,
    "mean_rarity": 7.29,
    "rare_run": 2.27,
    "new_run": 2.5,
    "strict_run": 12.69,
    "strict_letter": 4.22,
    "new_step": 0.87,
    "rare_edge": 3.54,
    "rare_exotic": 4.73,
    "new_exotic": 3.46,
    "new_bracket": -4.38,
    "stray_space": 8.78,
    "overlong": 4.67,
    "bias": -18.93,
    "spread": -1.18,
    "variety": -0.52,
    "contamination": 119.5,
}
