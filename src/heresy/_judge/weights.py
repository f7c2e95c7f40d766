"""The weights of the judge's rule. Written by benchmarks/fit_weights.py."""

WEIGHTS = {
    "distance": 3.09,
    "mean_rarity": 4.39,
    "rare_run": 4.71,
    "strict_run": 6.61,
    "strict_new_run": 8.09,
    "new_step": 0.58,
    "many_new_steps": 6.71,
    "new_letter": 0.41,
    "new_in_numbers": 7.19,
    "lacking": 2.06,
    "rare_edge": 3.72,
    "rare_exotic": 5.21,
    "new_exotic": 3.27,
    "new_bracket": -4.31,
    "stray_space": 9.72,
    "overlong": 5.02,
    "tainted_run": 9.59,
    "tainted_start": 1.49,
    "bias": -18.76,
    "spread": -1.89,
}
