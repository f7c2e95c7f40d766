"""The weights of the judge's rule. Written by benchmarks/fit_weights.py."""

WEIGHTS = {
    "distance": 2.87,
    "mean_rarity": 4.76,
    "rare_run": 3.88,
    "strict_run": 9.53,
    "strict_new_run": 7.18,
    "new_step": 0.69,
    "many_new_steps": 6.78,
    "new_letter": 0.75,
    "lacking": 2.32,
    "rare_edge": 3.96,
    "rare_exotic": 5.81,
    "new_exotic": 2.94,
    "new_bracket": -4.16,
    "stray_space": 9.08,
    "overlong": 4.91,
    "tainted_run": 9.35,
    "tainted_start": 1.43,
    "bias": -17.92,
    "spread": -1.76,
}
