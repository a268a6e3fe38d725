import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="needs the package playwright")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs Chromium on the PATH (Debian: apt-get install chromium)")
    with api.sync_playwright() as playwright:
        started = playwright.chromium.launch(executable_path=program)
        yield started
        started.close()


@pytest.fixture
def show(browser, tmp_path):
    """Open a page from a file. The test fails on a script error or a request for anything else."""
    tab = browser.new_page(viewport={"width": 1200, "height": 700})
    path = tmp_path / "page.html"
    trouble = []
    tab.on("pageerror", trouble.append)
    tab.on("console", lambda message: trouble.append(message.text))
    tab.on("request", lambda request: request.url == path.as_uri() or trouble.append(request.url))

    def open_page(content):
        path.write_bytes(content)
        tab.goto(path.as_uri())
        return tab

    yield open_page
    tab.close()
    assert trouble == []
