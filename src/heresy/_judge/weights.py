"""The weights of the judge's rule. Written by benchmarks/fit_weights.py."""

WEIGHTS = {
    "distance": 2.8,
    "mean_rarity": 6.57,
    "rare_run": 2.7,
    "strict_run": 14.01,
    "new_step": 0.77,
    "many_new_steps": 3.85,
    "new_letter": 0.68,
    "lacking": 2.43,
    "rare_edge": 3.94,
    "rare_exotic": 5.48,
    "new_exotic": 3.2,
    "new_bracket": -4.18,
    "stray_space": 8.73,
    "overlong": 5.06,
    "tainted_run": 7.88,
    "tainted_start": 0.94,
    "bias": -16.94,
    "spread": -1.57,
}
