"""Real signals and real limits, on a real process."""

import json
import resource
import signal
import time

import pytest
from result_checks import TIMEOUT, invoke, start, stored_bytes, wait_until

RUN = ("run", "--strategy", "random", "--no-report", "--jobs", 1)


def saved_games(folder):
    manifest = folder / "run.json"
    return json.loads(manifest.read_text())["progress"]["games"] if manifest.exists() else 0


def test_a_running_process_keeps_others_out_and_answers_ctrl_c(tmp_path):
    words = (*RUN, "--games", "1b", "--out", tmp_path, "--resume")
    with start(*words, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        try:
            wait_until(lambda: saved_games(tmp_path), process)
            second = invoke(*words)
            process.send_signal(signal.SIGINT)
            output, errors = process.communicate(timeout=TIMEOUT)
        finally:
            process.kill()
    assert (second.exit_code, "in use" in second.stderr) == (2, True)
    assert (process.returncode, output) == (130, "")
    assert "--resume" in errors and "Traceback" not in errors
    assert len(list((tmp_path / "games").glob("part-*"))) * 4000 == saved_games(tmp_path)


@pytest.mark.slow
def test_kills_at_many_moments_end_in_the_unbroken_result(tmp_path):
    killed, words = tmp_path / "killed", (*RUN, "--resume", "--games")
    for delay in (0, 0.003, 0.03, 0.1, 0.3, 0.48, 0.5, 0.55):
        before = saved_games(killed)
        with start(*words, "1b", "--out", killed) as process:
            try:
                wait_until(lambda: saved_games(killed) > before, process)  # noqa: B023
                time.sleep(delay)
            finally:
                process.kill()
    games = len(list(killed.glob("games/part-*"))) * 4000 + 4001
    for folder in (killed, tmp_path / "unbroken"):
        assert invoke(*words, games, "--out", folder).exit_code == 0
    assert stored_bytes(killed) == stored_bytes(tmp_path / "unbroken")


@pytest.mark.slow
def test_a_file_system_that_refuses_a_write_gives_a_message(tmp_path):
    words = (*RUN, "--resume", "--out", tmp_path / "limited", "--games")
    assert invoke(*words, 4000).exit_code == 0
    process = start(*words, 9000, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)))
    _, errors = process.communicate(timeout=TIMEOUT)
    assert process.returncode == 1
    assert "Cannot write" in errors and "Traceback" not in errors
    assert invoke(*words, 9000).exit_code == invoke(*RUN, "--games", 9000, "--out", tmp_path / "free").exit_code == 0
    assert stored_bytes(tmp_path / "limited") == stored_bytes(tmp_path / "free")
