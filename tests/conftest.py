import os
import shutil

import pytest


def pytest_make_parametrize_id(val, argname):
    """Packed bytes hold the time of day, and workers refuse to run if they collect different names."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    os.environ["REQ2UML_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright
    from support import needs

    needs(shutil.which("chromium"), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))
