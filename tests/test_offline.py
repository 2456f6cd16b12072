"""A long run opens no socket and writes only its output and cache. strace sees native threads too."""

import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from support import EXAMPLES, needs

PROGRAM = """
import sys, time
from pathlib import Path
import req2uml
from req2uml.cli.main import main

backlog, labelled = sys.argv[1:]
req2uml.search("parcel", backlog)
loaded = time.monotonic()
main(["generate", backlog], standalone_mode=False)
req2uml.train([labelled], "tagger", epochs=1)
req2uml.analyze(backlog, req2uml.Options(model=Path("tagger")))

import huggingface_hub.constants
assert huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY
# onnxruntime's uploader would first call out nine seconds after it was loaded.
time.sleep(max(0, loaded + 11 - time.monotonic()))
"""
SWITCHES = ("ORT_", "TORCHINDUCTOR_", "HF_", "XDG_", "DISABLE_TELEMETRY", "DO_NOT_TRACK")
WRITING = re.compile(r'(?:mkdir\w*\(|open\w*\((?=.*O_(?:WRONLY|RDWR|CREAT)))[^"]*"([^"]+)"')


def test_a_long_run_with_training_keeps_to_itself(tmp_path):
    needs(shutil.which("strace") and find_spec("torch"), "strace and torch")
    home, work, scratch, trace = (tmp_path / name for name in ("home", "work", "scratch", "trace"))
    for folder in (home, work, scratch):
        folder.mkdir()
    (tmp_path / "own.txt").write_text("output | [Clerks|A] can [print|EO] [labels|O].\n")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(SWITCHES)}
    environment |= {"HOME": str(home), "REQ2UML_CACHE_DIR": str(work / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
    # Without a name, torch asks the C library for one, which tries a local socket.
    environment |= {"TMPDIR": str(scratch), "USER": "analyst"}
    environment["OMP_NUM_THREADS"] = "1"
    # Each socket is refused, so that a failing test sends nothing either.
    strace = ["strace", "-f", "--seccomp-bpf", "-o", trace, "-e", "trace=socket,/^mkdir,/^open"]
    strace += ["-e", "inject=socket:error=EACCES"]
    program = [sys.executable, "-c", PROGRAM, EXAMPLES / "backlog.txt", tmp_path / "own.txt"]
    subprocess.run([*strace, *program], cwd=work, env=environment, check=True)
    calls = trace.read_text()
    written = {Path(work, path) for path in WRITING.findall(calls)}
    assert re.findall(r"socket\(.*", calls) == []
    assert work / "cache" in written
    assert {path for path in written if {work, scratch}.isdisjoint((path, *path.parents))} <= {Path(os.devnull)}
    assert not any(path.is_file() for path in scratch.rglob("*"))
    assert sorted(path.name for path in work.iterdir()) == ["cache", "model", "tagger"]
