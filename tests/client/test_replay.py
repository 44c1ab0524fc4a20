def test_a_replay_pauses_changes_speed_and_seeks(desk):
    desk.start()
    desk.play("expert", 40)
    desk.top_out()
    desk.choose("Watch the replay")
    playback = desk.scene.playback
    desk.wait(1)
    desk.keys("Up")
    desk.wait(1)
    assert abs(playback.display.time - 3000) <= 1 and "Replay ×2" in desk.text and "chosen" in desk.text
    desk.keys("Right", "space")
    desk.wait(1)
    assert abs(playback.display.time - 8000) <= 1 and "Paused" in desk.text
    pieces = playback.display.boards[0].pieces
    desk.keys("Right", "Right", "Left")
    assert playback.display.boards[0].pieces == pieces + 1
    timeline = next(zone.area for zone in desk.app.canvas.zones if zone.drags)
    desk.click_at(*(desk.app.canvas.scale * along for along in timeline.centre))
    assert abs(playback.display.time / playback.length - 0.5) < 0.02
    desk.keys("End", "Tab")
    assert "The end" in desk.text and "chosen" not in desk.text
    desk.keys("Return")
    assert playback.display.time == 0 and desk.scene.playback.playing
