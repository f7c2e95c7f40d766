"""The weights of the judge's rule. Written by benchmarks/fit_weights.py."""

WEIGHTS = {
    "distance": 3.01,
    "mean_rarity": 4.68,
    "rare_run": 4.49,
    "strict_run": 7.36,
    "strict_new_run": 7.49,
    "new_step": 0.6,
    "many_new_steps": 5.78,
    "new_letter": 0.35,
    "new_in_numbers": 7.31,
    "lacking": 2.1,
    "rare_edge": 3.93,
    "rare_exotic": 5.33,
    "new_exotic": 3.2,
    "new_bracket": -4.3,
    "stray_space": 9.23,
    "overlong": 4.98,
    "tainted_run": 9.15,
    "tainted_start": 1.39,
    "bias": -18.27,
    "spread": -1.78,
}
