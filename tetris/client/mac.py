"""What pyglet needs on macOS to behave as it does elsewhere."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

import pyglet
from pyglet.window import key

TIMER_SECONDS = 0.002  # Shorter than a frame at any frame rate.
_US_KEYS = "asdfhgzxcv§bqweryt123465=97-80]ou[ip\rlj'k;\\,/nm.\t `"  # By Apple's key codes.
_kept: list[Any] = []  # Cocoa holds pointers to these, which would not keep them alive.


def prepare(on_quit: Callable[[], None]) -> None:
    cocoa, view = import_module("pyglet.libs.darwin.cocoapy"), import_module("pyglet.window.cocoa.pyglet_view")
    _name_keys_without_shift(cocoa, view)
    _watch_for_quit(cocoa, on_quit)
    # On an M1, pyglet runs its loop from a timer, which would fire 10,000 times a second.
    loop: Any = pyglet.app.platform_event_loop
    start = loop.nsapp_start
    loop.nsapp_start = lambda interval: start(TIMER_SECONDS)


def _name_keys_without_shift(cocoa: Any, view: Any) -> None:
    """pyglet's names follow Shift, so a key could go down as one key and come up as another. It has none for ж or ö."""

    def symbol(event: Any) -> int:
        if (code := event.keyCode()) in view.keymap:
            return int(view.keymap[code])
        characters = event.charactersByApplyingModifiers_(0)
        typed = cocoa.cfstring_to_string(characters) if characters else None
        for mark in (typed or "")[:1] + _US_KEYS[code : code + 1]:
            if " " < mark <= "~":
                return ord(mark.lower())
        return key.user_key(code)

    view.getSymbol = symbol


def _watch_for_quit(cocoa: Any, on_quit: Callable[[], None]) -> None:
    """Cmd-Q ends the process without returning from the event loop."""
    watcher = cocoa.ObjCSubclass("NSObject", "TetrisQuitWatcher")

    def quitting_(self: Any, notification: Any) -> None:  # pyglet makes the selector "quitting:" from this name.
        on_quit()

    watcher.method("v@")(quitting_)
    observer = cocoa.ObjCClass("TetrisQuitWatcher").alloc().init()
    _kept.extend((watcher, observer))
    cocoa.ObjCClass("NSNotificationCenter").defaultCenter().addObserver_selector_name_object_(
        observer,
        cocoa.get_selector("quitting:"),
        cocoa.get_NSString("NSApplicationWillTerminateNotification"),
        None,
    )
