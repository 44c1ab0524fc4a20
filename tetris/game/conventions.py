"""Where modern clients differ from the research simulators. A journal's header says which were in force."""

from msgspec import Struct

BUFFER_ROWS = 8  # How far above the well a stack may stand, under the modern top-out.


class Conventions(Struct, frozen=True):
    modern_top_out: bool = False  # A block may stay above the top, as long as the next piece can appear.
    perfect_chain: bool = False  # A back-to-back perfect clear of four lines is worth more than a plain one.


MODERN = Conventions(modern_top_out=True, perfect_chain=True)
