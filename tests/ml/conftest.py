import pytest
from support import run_json


@pytest.fixture
def analyzed(tmp_path, monkeypatch):
    """The JSON of `analyze` for a file of these lines."""
    monkeypatch.chdir(tmp_path)

    def analyze(*lines, options=()):
        (tmp_path / "input.txt").write_text("\n\n".join(lines), encoding="utf-8")
        return run_json("analyze", "input.txt", *options)

    return analyze
