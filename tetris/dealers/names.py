"""The built-in dealers, by name. Importing this compiles nothing."""

PLAIN_DEALERS = ("uniform", "bag", "nes", "tgm")

DEALERS = {
    "cyclic": "evolves fair pieces to keep your game close",
    "greedy": "steers like cyclic, but looks only one piece ahead",
    "csa": "the cyclic search as published",
    "uadc": "the paper's earlier method",
    "bastet": "always the worst piece",
    "bag": "all seven pieces, shuffled, then again",
    "uniform": "independent draws",
    "nes": "draws again once after a repeat",
    "tgm": "avoids the last four pieces",
}
