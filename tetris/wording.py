"""Counts and times, as players read them."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(milliseconds: float, digits: int = 0) -> str:
    minutes, rest = divmod(int(milliseconds), 60_000)
    hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{hours}:{rest // 1000:02}" + (f".{rest % 1000:03}"[: digits + 1] if digits else "")
