from types import SimpleNamespace

from result_checks import simulate

from evobalance.running import progress


def test_the_rate_leaves_out_stored_games_and_the_time_spent_compiling(monkeypatch, capsys):
    clock = [0.0]
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    shown = progress.Progress()
    with shown.task("Playing [red]:fire:", 10_000, done=3000) as advance:
        clock[0] += 30
        shown.restart_clocks()
        clock[0] += 10
        advance(1000)
    assert capsys.readouterr() == ("", "Playing [red]:fire:: 4,000/10,000, 100 games/s, 0:01:00 left\n")


def test_a_terminal_gets_a_bar_unless_progress_is_off(monkeypatch, capsys):
    for name, value in {"TTY_COMPATIBLE": "1", "TTY_INTERACTIVE": "1", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    simulate(games=5)
    assert "0/5 games" in capsys.readouterr().err
    simulate(games=5, progress=False)
    assert capsys.readouterr() == ("", "")
