import pytest

from evobalance.config.rulesets.load import load_rules
from evobalance.errors import InputError


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Saves text or bytes in the working folder, which is a fresh one."""
    monkeypatch.chdir(tmp_path)

    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return save


@pytest.fixture
def variant(save):
    """The rules of a file that extends the default with this text."""
    return lambda text, changes=(): load_rules(save("mine.toml", f'extends = "default"\n{text}'), changes)


@pytest.fixture
def refusal():
    """The message with which a call is refused."""

    def refusal(function, *arguments):
        with pytest.raises(InputError) as caught:
            function(*arguments)
        return str(caught.value)

    return refusal
