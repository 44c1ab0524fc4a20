"""Plays on in a real window until it is killed, printing how many pieces each frame has shown as landed."""

import sys
import time
from pathlib import Path

from tetris.client.main import open_app

SEED = 11


def main():
    from tetris.client import launch
    from tetris.client.buttons import key_symbol

    app, now = open_app(Path(sys.argv[1]), (640, 360)), 0.0
    app.clock, app.opened = lambda: now, 0
    from tetris.client.scenes.home import Home

    app.push(Home(app))
    while not app.ready:
        app.frame()
        time.sleep(0.02)
    from tetris.client.typist import Typist

    def tap(name):
        app.on_key_press(key_symbol(name), 0)
        app.on_key_release(key_symbol(name), 0)

    print("opening", flush=True)
    if app.profile.unfinished:
        launch.carry_on(app, None)
    else:
        launch.start(app, launch.Choice("flow", seed=SEED, tempo=False))
    play = app.scene
    play.starts_at, typist = now, Typist(play, "master", 5, tap)
    while app.scene is play:
        now += 0.05
        typist.act()
        app.frame()
        print(play.show.boards[0].pieces, flush=True)


if __name__ == "__main__":
    main()
