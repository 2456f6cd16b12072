"""The commands and programs in the docs run, page by page, in a folder that holds the examples."""

import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from support import EXAMPLES, ROOT, needs

import req2uml

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXTRAS = {"training.md": ["torch"], "papers.md": ["torch", "gensim", "en_core_web_sm"]}
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=lambda page: page.name)
def test_examples_run(page, tmp_path):
    needs(shutil.which("bash") and shutil.which("git"), "bash and git")
    for module in EXTRAS.get(page.name, []):
        needs(find_spec(module), module)
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        command = ["bash", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
        result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert result.returncode == 0, f"{code}\n{result.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", BLOCK.sub("", page.read_text("utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_public_name_is_documented_and_imports():
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert [name for name in req2uml.__all__ if f"`{name}" not in page] == []
    assert all(getattr(req2uml, name) for name in req2uml.__all__)
