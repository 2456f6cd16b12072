from pathlib import Path

import pytest

from req2uml import readers
from req2uml.options import Options


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Save text or bytes under a name, and read it."""
    monkeypatch.chdir(tmp_path)

    def read(name, content, **options):
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        return readers.read([Path(name)], Options(**options))

    return read
