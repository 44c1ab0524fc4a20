"""Calls every kernel with each argument wrong in turn. test_fence.py runs it as a process, which a crash would end.

Compiled, it reaches the kernels that the game calls from Python. With the compiler off it reaches them all, and numpy
checks every index, so that a fast kernel whose limits let a bad index through is caught.
"""

import inspect
import sys
from typing import Annotated, get_args, get_origin

import numba
import numpy as np

from tetris import Game
from tetris.dealers.registry import DEALERS, find_dealer
from tetris.engine import search
from tetris.engine.board import DROP_NUMBERS
from tetris.engine.rules import Rules
from tetris.game.batch import play_batch
from tetris.players import roll_out
from tetris.players.bots import Bot, traits_of
from tetris.players.specs import BOTS

FENCE = 0x5A
WILD_ITEMS = {"uint8": (99, 255), "int32": (-1, 2**30)}
COMPILED = not numba.config.DISABLE_JIT


def kernels():
    modules = [module for name, module in sys.modules.items() if name.startswith("tetris.")]
    named = [(vars(module), name, value) for module in modules for name, value in vars(module).items()]
    return [place for place in named if hasattr(place[2], "recipe") and hasattr(place[2], "__wrapped__")]


def real_calls():
    """The latest arguments that the product gives each kernel that it calls from Python."""
    for dealer in DEALERS:
        find_dealer(dealer)[1]()  # A dealer's module is imported on first use.
    calls, places = {}, kernels()

    def recording(kernel):
        def call(*arguments):
            calls[kernel] = [np.copy(value) if isinstance(value, np.ndarray) else value for value in arguments]
            for kept, value in zip(calls[kernel], arguments, strict=True):
                if isinstance(value, np.ndarray):
                    kept.flags.writeable = value.flags.writeable
            return kernel(*arguments)

        call.recipe = kernel.recipe
        return call

    for namespace, name, kernel in places:
        namespace[name] = recording(kernel)
    for dealer in DEALERS:
        game = Game(dealer, 0, width=4, height=30, preview=1, garbage=2)
        for _ in range(5 if dealer == "cyclic" else 1):
            game.features(game.moves()[0])
            assert game.board.shape
            game.play(Bot(BOTS["planner"]).choose(game.view))
    play_batch(Rules(4, 4), "uniform", BOTS["beginner"], [0], 3)
    traits, outcomes = traits_of(BOTS["expert"]), np.zeros((1, 3), np.int64)
    roll_out.roll_out(game.columns, np.zeros(1, np.int64), 0, True, traits, 2, 0, outcomes)
    search.score_drops(game.columns, 0, 1, traits, np.empty(DROP_NUMBERS))
    for namespace, name, kernel in places:
        namespace[name] = kernel
        assert COMPILED or kernel in calls, f"add a call that reaches {name} above"
    return calls


def wrong_values(value):
    if isinstance(value, np.ndarray):
        yield from (value[:0], value[:1], value[:-1])
        yield from (np.full_like(value, item) for item in WILD_ITEMS.get(value.dtype.name, (-1, 2**62)))
    elif isinstance(value, float):
        yield from (np.nan, -np.inf, 1e300)
    elif not isinstance(value, bool):
        yield from (-3, 7, 500, -(2**63))
    if COMPILED:  # Plain Python does not check types.
        yield from (None, "text", [1], np.zeros(8, np.int16))


def call_between_fences(kernel, arguments, like):
    """Each array lies in the middle of a buffer, whose ends must stay as they are."""
    ends = []

    def fenced(value, model):
        if not isinstance(value, np.ndarray):
            return value
        buffer = np.full(value.nbytes + 8192, FENCE, np.uint8)
        ends.extend([buffer[:4096], buffer[-4096:]])
        inside = buffer[4096:-4096].view(value.dtype).reshape(value.shape)
        inside[...] = value
        inside.flags.writeable = not isinstance(model, np.ndarray) or model.flags.writeable
        return inside

    try:
        kernel(*map(fenced, arguments, like))
    except IndexError:
        assert not kernel.recipe.fast, (kernel, arguments)
        return False
    except (ValueError, TypeError, ArithmeticError):
        return False
    finally:
        assert all((end == FENCE).all() for end in ends), (kernel, arguments)
    return True


def is_outside(value, annotation):
    size = len(value) if isinstance(value, np.ndarray) else value
    limits = get_args(annotation)[1:] if get_origin(annotation) is Annotated else ()
    return any(isinstance(limit, range) and size not in limit for limit in limits)


def try_wrong_values(kernel, arguments):
    assert call_between_fences(kernel, arguments, arguments), kernel
    for i, parameter in enumerate(inspect.signature(kernel.__wrapped__).parameters.values()):
        for value in wrong_values(arguments[i]):
            ran = call_between_fences(kernel, [*arguments[:i], value, *arguments[i + 1 :]], arguments)
            assert not (ran and is_outside(value, parameter.annotation)), (kernel, parameter, value)


if __name__ == "__main__":
    for kernel, arguments in real_calls().items():
        try_wrong_values(kernel, arguments)
        print(kernel.__name__)
