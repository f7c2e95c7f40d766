"""The weights of the judge's rule. Written by benchmarks/fit_weights.py."""

WEIGHTS = {
    "distance": 2.95,
    "mean_rarity": 4.79,
    "rare_run": 3.27,
    "strict_run": 13.92,
    "new_step": 0.8,
    "many_new_steps": 6.07,
    "new_letter": 0.73,
    "lacking": 2.18,
    "rare_edge": 3.92,
    "rare_exotic": 5.38,
    "new_exotic": 3.49,
    "new_bracket": -4.21,
    "stray_space": 9.15,
    "overlong": 4.93,
    "tainted_run": 9.11,
    "tainted_start": 1.42,
    "bias": -17.75,
    "spread": -1.75,
}
