"""Printed commands on Windows, which is mocked. The quoting is as each shell's manual gives it."""

import shlex
from types import SimpleNamespace

import pytest
import shellingham
from result_checks import simulate

from evobalance import InputError, shell

WORDS = ["C:\\runs\\a.toml", "C:\\My Games\\", "points=1,2", "it's $5 & up", 'a=["b"]']
COMMAND = shlex.join(WORDS)


@pytest.fixture
def use(monkeypatch):
    def use(name):
        def detect():
            if name is None:
                raise shellingham.ShellDetectionFailure
            return name, f"{name}.exe"

        monkeypatch.setattr(shell, "sys", SimpleNamespace(platform="win32"))
        monkeypatch.setattr(shellingham, "detect_shell", detect)

    return use


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        *(
            (name, r'''C:\runs\a.toml "C:\My Games\\" "points=1,2" "it's $5 & up" "a=[""b""]"''')
            for name in ("cmd", None)
        ),
        ("pwsh", r"""C:\runs\a.toml 'C:\My Games\' 'points=1,2' 'it''s $5 & up' 'a=["b"]'"""),
        ("powershell", r"""C:\runs\a.toml 'C:\My Games\' 'points=1,2' 'it''s $5 & up' 'a=[\"b\"]'"""),
        ("bash", COMMAND),
    ],
)
def test_each_shell_gets_its_own_quotes(use, name, printed):
    use(name)
    assert shell.for_shell(COMMAND) == printed


def test_a_result_stores_one_form_and_prints_the_users(use, tmp_path):
    use("cmd")
    result = simulate(games=5, set=["deck.tail loss=2"], out=tmp_path)
    assert "--set 'deck.tail loss=2'" in (tmp_path / "run.json").read_text()
    assert '--set "deck.tail loss=2"' in result._contents().command
    with pytest.raises(InputError, match=r'--set "deck\.tail loss=2"'):
        simulate(out=tmp_path, resume=True)
    (tmp_path / "games/part-000000000000.parquet").unlink()
    with pytest.raises(InputError, match=r'--set "deck\.tail loss=2".*--resume'):
        result.report()
