"""Shows untrusted text so that it stays text."""

MAX_SHOWN = 60


def printable(text: str) -> str:
    """Writes control characters, direction overrides and lone surrogates as visible escapes."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quoted(text: str, limit: int = MAX_SHOWN) -> str:
    shown = printable(text[:limit]) + ("…" if len(text) > limit else "")
    return f"'{shown}'" if '"' in shown and "'" not in shown else f'"{shown}"'


def as_text(value: str | bytes) -> str:
    return value if isinstance(value, str) else bytes(value).decode("utf-8", "surrogateescape")


def percent(share: float) -> str:
    """Never rounds to 0% or 100%, which would claim too much."""
    if 0 < share < 0.001:
        return "under 0.1%"
    if 0.999 < share < 1:
        return "over 99.9%"
    return f"{share:.1%}".replace(".0%", "%")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
