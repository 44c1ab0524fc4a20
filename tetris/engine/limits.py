"""Keeping a number within its limits."""


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    value = low if value < low else value  # Several times quicker than `max` and `min`.
    return float(high if value > high else value)
