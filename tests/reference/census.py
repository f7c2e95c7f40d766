"""Which values a census keeps, worked out from the whole bag at once."""

from collections import Counter, defaultdict

MAX_VALUES = 16_384
STRATUM_VALUES = 32


def fold(a, b):
    high, low = divmod(a * b, 2**64)
    return high ^ low


def word(data):
    return int.from_bytes(data, "little")


def fixed_hash(value):
    size = len(value)
    if size > 16:
        ending = value[-16:]
    elif size >= 4:
        step = size // 8 * 4
        ending = b"".join(value[at : at + 4] for at in (0, step, size - 4 - step, size - 4))
    else:
        ending = bytes([value[0], value[size // 2], value[-1]]) if value else b""
    state = 0x13198A2E03707344
    for block in [value[at : at + 16] for at in range(0, size - 16, 16)] + [ending]:
        state = fold(word(block[:8]) ^ 0x243F6A8885A308D3, word(block[8:]) ^ state)
    return fold(state ^ size, 0x9E3779B97F4A7C15)


def stratum(value):
    initial = value[:1]
    length = len(value) if len(value) <= 48 else 45 + len(value) // 16
    return length, initial.isdigit(), initial.isupper(), initial.islower()


def lowest_level(depths, room):
    return 0 if len(depths) <= room else sorted(depths)[-room - 1] + 1


def level_and_kept(values):
    """For bytes values, too short to reach the limit on size."""
    counts = Counter(values)
    depths = {value: 64 - fixed_hash(value).bit_length() for value in counts}
    level = lowest_level(depths.values(), MAX_VALUES)
    strata = defaultdict(list)
    for value, depth in depths.items():
        if len(value) < 256:
            strata[stratum(value)].append(depth)
    own = {key: min(level, lowest_level(found, STRATUM_VALUES)) for key, found in strata.items()}
    return level, {
        value: count
        for value, count in counts.items()
        if depths[value] >= own.get(stratum(value), level)
    }
