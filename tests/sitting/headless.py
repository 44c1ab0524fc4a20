"""A front end with no window, under a clock that the test moves."""

from tetris.sitting.choice import Choice
from tetris.sitting.host import Host
from tetris.sitting.opening import latest_unfinished, resume_game, start_game
from tetris.sitting.tapping_bot import TappingBot
from tetris.storage.settings import read_settings


class Headless(Host):
    def __init__(self, saves):
        super().__init__(saves, read_settings(saves), lambda: self.now)
        self.now, self.heard = 0.0, []
        self.catalogue.scan()
        self.refresh()

    def sound(self, name):
        self.heard.append(name)

    def start(self, mode="flow", **choice):
        return self._counted_in(start_game(self, Choice(mode, **{"seed": 1, "tempo": False} | choice)))

    def resume(self):
        return self._counted_in(resume_game(self, latest_unfinished(self)))

    def wait(self, sitting, seconds):
        for _ in range(round(seconds / 0.05)):
            self.now += 0.05
            sitting.update()

    def steps(self, sitting, bot):
        """Let a bot tap the keys, and yield how many pieces have landed after each step."""
        player = TappingBot(sitting, bot, 5, lambda action: [sitting.press(0, action, down) for down in (True, False)])
        while not sitting.over:
            player.act()
            self.wait(sitting, 0.05)
            yield sitting.display.boards[0].pieces

    def play(self, sitting, bot, pieces=None):
        """For some pieces, or to the end."""
        any(landed == pieces for landed in self.steps(sitting, bot))

    def _counted_in(self, sitting):
        sitting.count_in(at_once=True)
        sitting.update()
        return sitting
