"""Running a race script, after the talk "The Racing AI in Pure": a rival's skill follows its distance from a point."""

from collections.abc import Sequence
from typing import NamedTuple

from tetris.engine.limits import clamp
from tetris.modes.script import Script

FULL_RACE = 40  # Lines. In a shorter race, fitted rivals lead by less and react sooner, or nobody could catch them.


class Cue(NamedTuple):
    skill: float
    aim: float  # Lines ahead of the player.
    follows: int  # That player's board.


class Director:
    def __init__(self, script: Script, players: int, goal: int) -> None:
        """The first `players` boards are the players'. The rivals take turns at which of them they follow."""
        self._script, self._players, self._goal = script, players, goal
        self._roles = script.roles()
        self._scale = min(goal / FULL_RACE, 1) if script.fitted else 1

    def cue(self, board: int, lines: Sequence[int], time: int) -> Cue:
        script, player = self._script, board % self._players
        group, rank = self._roles[board - self._players]
        aim = group.aim_at(lines[player] / self._goal) - rank * group.spacing
        aim = aim * self._scale if aim > 0 else aim
        if time < 1000 * script.start_seconds:
            effort = 1.0
        else:
            behind = lines[player] + aim - lines[board]
            effort = clamp(0.5 + behind / (2 * script.reach * self._scale**0.5)) * self._freshness(lines[player], time)
        skill = round(group.min_skill + effort * (group.max_skill - group.min_skill), 2)
        return Cue(clamp(skill, group.min_skill, group.max_skill), aim, player)

    def _freshness(self, lines: int, time: int) -> float:
        """1 until the player, at their pace so far, is `finish_seconds` from the line; 0 on it."""
        if not lines or not self._script.finish_seconds:
            return 1.0
        seconds_left = max(self._goal - lines, 0) * time / (1000 * lines)
        return min(seconds_left / self._script.finish_seconds, 1.0)
