NOISE_GROUPS: tuple[str, ...]
