"""The modes for keen players, played by keys. What the screen and the export say is recounted from the journal."""

import csv
import json
from datetime import date, timedelta

from tests.client.test_screens import assert_tidy
from tetris.players.model import PlayerModel
from tetris.storage.journal import read_summary


def lines_of(play, kind):
    return [
        line for line in map(json.loads, play.sitting.recorder.path.read_text().splitlines()) if line["type"] == kind
    ]


def recounted(play, time):
    locks = lines_of(play, "lock")
    clears = [sum(lock["lines"] == lines for lock in locks) for lines in range(5)]
    return {
        "Score": f"{locks[-1]['score']:,}",
        "Lines": str(sum(lock["lines"] for lock in locks)),
        "Pieces": str(len(locks)),
        "Pieces/s": f"{len(locks) / time * 1000:.2f}",
        "Keys/piece": f"{sum(down for lock in locks for *_, down in lock.get('inputs', ())) / len(locks):.2f}",
        "Attack/min": f"{sum(lock.get('attack', 0) for lock in locks) / time * 60_000:.1f}",
        **dict(zip(("Singles", "Doubles", "Triples", "Tetrises"), map(str, clears[1:]), strict=True)),
        "T-spins": str(sum("spin" in lock for lock in locks)),
        "All clears": str(sum("perfect" in lock for lock in locks)),
        "Best combo": str(max(lock.get("combo", 0) for lock in locks)),
    }


def assert_shown(desk, play, names):
    figures = recounted(play, play.sitting.session.time)
    for name in names:
        assert f"{name.upper()} | {figures[name]} |" in desk.text.upper()
    assert_tidy(desk)


def exported(cli, per="game"):
    return list(csv.DictReader(cli("export", "last", "--per", per).out.splitlines()))


def splits_of(play):
    return [
        next(lock["time"] for lock in lines_of(play, "lock") if lock["cleared"] >= goal) for goal in (10, 20, 30, 40)
    ]


def test_a_sprint_shows_its_figures_and_its_splits_against_the_best(desk, cli):
    first = desk.start("sprint", rule_changes={"width": 6})
    desk.play("dellacherie")
    best = splits_of(first)
    desk.app.pop(2)
    play = desk.start("sprint", seed=2, rule_changes={"width": 6})
    desk.wait(1)
    desk.play("dellacherie", 20)
    assert_shown(desk, play, ("Pieces/s", "Keys/piece"))
    live = desk.text.upper()
    desk.play("dellacherie")
    desk.wait(1)
    assert_shown(desk, play, ("Pieces/s", "Keys/piece", "Singles", "Doubles", "Triples", "Tetrises"))
    gaps = [f"{(now - then) / 1000:+.2f}".replace("-", "−") for now, then in zip(splits_of(play), best, strict=True)]
    assert f"10 LINES | {gaps[0]}" in live and all(f"{n}0 LINES | {gap}" in desk.text for n, gap in enumerate(gaps, 1))

    (row,), figures = exported(cli), recounted(play, play.sitting.session.time)
    assert row["splits_ms"].split() == list(map(str, splits_of(play)))
    assert [f"{float(row[name]):.2f}" for name in ("pieces_per_second", "keys_per_piece")] == [
        figures["Pieces/s"],
        figures["Keys/piece"],
    ]
    assert f"{float(row['attack_per_minute']):.1f}" == figures["Attack/min"]
    columns = {"singles": "Singles", "doubles": "Doubles", "triples": "Triples", "longest_combo": "Best combo"}
    assert [row[column] for column in columns] == [figures[name] for name in columns.values()]


def test_finesse_faults_are_counted_from_real_keys(desk, cli, tmp_path):
    (pieces := tmp_path / "pieces.txt").write_text("T")
    desk.start("sprint", dealer=f"sequence:{pieces}")
    desk.keys("Left", "Left", "Left", "space")  # One held key would do.
    desk.down("Right")
    desk.wait(0.4)
    desk.up("Right")
    desk.keys("space", "Up", "Up", "Up", "space")  # So would one turn the other way.
    assert "FAULTS | 4" in desk.text.upper() and "KEYS/PIECE | 3.33" in desk.text.upper()
    assert [row["finesse_faults"] for row in exported(cli, "piece")] == ["2", "0", "2"]
    assert [(row["finesse_faults"], round(float(row["finesse"]), 2)) for row in exported(cli)] == [("4", 0.33)]


def test_dig_ends_when_the_last_row_of_garbage_is_cleared(desk):
    play = desk.start("dig")
    assert "ROWS TO GO | 20" in desk.text and desk.live.game.stack_height == 8
    desk.play("dellacherie")
    desk.wait(1)
    holes = [row["hole"] for row in lines_of(play, "garbage")]
    assert len(holes) == 20 and all(map(int.__ne__, holes, holes[1:]))
    assert "Finished!" in desk.text and "#" not in "".join(play.sitting.display.boards[0].picture.rows)
    assert lines_of(play, "lock")[-1]["lines"]
    assert_shown(desk, play, ("Pieces", "Pieces/s", "Singles", "Doubles"))


def test_score_attack_stops_at_two_minutes(desk):
    play = desk.start("score_attack")
    desk.play("master", 30)
    assert_shown(desk, play, ("Score", "Lines", "Pieces/s", "Attack/min"))
    assert "TIME LEFT | 1:5" in desk.text
    while desk.scene is play:
        desk.play("master", desk.live.game.pieces + 1)
        desk.wait(8)
    desk.wait(1)
    (end,) = lines_of(play, "end")
    assert (end["reason"], end["time"]) == ("time_limit", 120_000) and "Time!" in desk.text
    assert f"{lines_of(play, 'lock')[-1]['score']:,} points" in desk.text
    assert_shown(desk, play, ("Attack/min", "Singles", "T-spins", "All clears", "Best combo"))


def test_the_daily_stage_is_the_same_for_everyone_and_keeps_a_streak(desk, saves):
    def play_daily():
        desk.choose("Modes", "Daily")
        desk.count_in()
        play = desk.scene
        desk.play("expert", 10)
        desk.top_out()
        return play

    first = play_daily()
    today = date.fromisoformat(lines_of(first, "header")[0]["started"][:10])
    text = first.sitting.recorder.path.read_text()
    for day in (today - timedelta(1), today - timedelta(3)):
        (saves / f"{day}.jsonl").write_text(
            text.replace(f"{today}", f"{day}").replace(f"{today:%Y%m%d}", f"{day:%Y%m%d}")
        )
    desk.app.catalogue.scan()
    desk.app.pop(3)
    desk.app.change({"play.rules": "standard", "play.speed": 9})
    assert desk.app.profile.model != PlayerModel()
    second = play_daily()
    assert second.sitting.setup == first.sitting.setup and second.sitting.setup.seed == int(f"{today:%Y%m%d}")
    assert [lock["cells"] for lock in lines_of(second, "lock")] == [lock["cells"] for lock in lines_of(first, "lock")]
    assert "Streak: 2 days" in desk.text
    assert_tidy(desk)
    desk.choose("Copy a line to share")
    (result,) = lines_of(second, "end")[0]["results"]
    assert desk.app.window.get_clipboard_text() == (
        f"Adaptive Tetris daily {today} | Performance {result['performance']}, out at {result['pieces']} | "
        f"{result['score']:,} points | try 2 | streak 2"
    )


def test_a_piece_may_lock_partly_above_the_top_and_the_game_still_resumes(desk):
    play = desk.start(dealer="bag", seed=3, rule_changes={"height": 5})
    while desk.live.game.stack_height <= 5:
        for key in (*["left"] * 5, "space"):
            desk.tap(key)
    desk.wait(0.1)
    assert desk.scene is play and lines_of(play, "header")[0]["setup"]["conventions"]["modern_top_out"]
    placed = desk.live.game.pieces
    desk.keys("Escape")
    desk.choose("Save and leave", "Continue")
    assert desk.live.game.pieces == placed and not desk.live.game.over
    assert read_summary(play.sitting.recorder.path).end is None
