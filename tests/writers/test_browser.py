"""The report in Chromium."""

import shutil

import pypdfium2
import pytest
from playwright.sync_api import expect, sync_playwright
from sample_models import HOSTILE, hostile_model, large_model, with_stories
from support import needs

from req2uml.diagrams import lay_out
from req2uml.writers.views import render_views

REQUIREMENTS = ".requirements tbody tr:visible p"
USE_CASES = ".use-cases tbody tr:visible td:first-child"


@pytest.fixture(scope="module")
def browser():
    needs(shutil.which("chromium"), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report from a file. It may raise no error and load nothing else."""
    file, problems = tmp_path / "report.html", []

    def opened(analysis, fragment="", **settings):
        file.write_bytes(render_views(analysis, lay_out(analysis.model))["report.html"])
        page = browser.new_page(offline=True, **settings)
        page.on("pageerror", problems.append)
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda request: request.url == file.as_uri() or problems.append(request.url))
        page.goto(file.as_uri() + fragment)
        return page

    yield opened
    for context in browser.contexts:
        context.close()
    assert problems == []


def test_search_and_filters_narrow_every_part(show, harbour):
    page = show(harbour)
    page.fill("#search", "CAFE print")
    expect(page.locator(REQUIREMENTS)).to_contain_text(["the café can pay"])
    expect(page.locator("#found")).to_have_text("1 requirement, 1 use case")
    expect(page.locator(".package:visible h3")).to_have_text(["Invoices"])
    expect(page.locator(".matrix tr:visible a")).to_have_text(["Print invoice"])
    expect(page.locator(".package:visible svg .dim")).to_have_text(["Void credit note"])
    expect(page.locator("#map circle:not(.dim)")).to_have_count(1)

    page.click("text=Clear")
    page.select_option("#actor", label="shipping agent")
    expect(page.locator(USE_CASES)).to_have_text(["Cancel berth", "Request berth", "Print invoice"])
    page.select_option("#package", label="Invoices")
    expect(page.locator(REQUIREMENTS)).to_have_text(["As a shipping agent, I want to print my invoices."])
    page.select_option("#kind", "timing")
    expect(page.locator("#filtered")).to_have_text("Filtered by Invoices, shipping agent, Timing: nothing found.")
    page.click("text=Clear")
    expect(page.locator(REQUIREMENTS)).to_have_count(len(harbour.entries))


def test_a_keyboard_is_enough(show, harbour):
    page = show(harbour, permissions=["clipboard-read", "clipboard-write"])
    focused = page.locator(":focus")
    for key in ("Tab", "Enter", "Tab", "Tab", "Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(focused).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").startswith("[[read]]\n")

    page.keyboard.press("/")
    page.keyboard.type("credit\n")
    expect(page.locator(REQUIREMENTS)).to_have_count(1)
    page.focus(".package:visible summary")
    for arrival in ("Void credit note clerk EI", "I want to void a credit note"):
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(focused).to_contain_text(arrival, use_inner_text=True)
        expect(focused).to_be_in_viewport()
    page.keyboard.press("/")
    page.keyboard.press("Escape")
    expect(page.locator(REQUIREMENTS)).to_have_count(len(harbour.entries))


def test_pictures_lead_to_rows_even_those_filtered_out(show, harbour):
    page = show(harbour)
    page.locator("#overview svg").get_by_text("clerk").click()
    expect(page.locator(USE_CASES)).to_have_text(["Print invoice", "Void credit note"])
    dot = page.locator(f"#map [data-id='{harbour.entries[2].key}']")
    dot.hover()
    expect(page.locator("#tip")).to_contain_text("The pilot shall be alerted")
    dot.click()
    expect(page.locator(":target")).to_contain_text("The pilot shall be alerted")
    expect(page.locator(":target")).to_be_in_viewport()


def test_hostile_names_stay_text(show):
    analysis = with_stories(hostile_model())
    # Without the page's own policy, which would hide a script that got in.
    page = show(analysis, bypass_csp=True)
    assert page.evaluate("[window.hacked, document.scripts.length, document.images.length]") == [None, 1, 0]
    for place in (".package h3", "#actor option", ".links a", ".matrix span", ".size a", "nav .chip"):
        assert set(HOSTILE) <= set(page.locator(place).all_text_contents()), place
    shown = page.locator(".requirements p").all_text_contents()
    assert sorted(shown) == sorted(entry.requirement.text for entry in analysis.entries)
    page.fill("#search", "</script><script>")
    expect(page.locator(REQUIREMENTS)).to_have_count(2)
    page.locator(".links a:visible", has_text="script").click()
    expect(page.locator(":focus")).to_contain_text("window.hacked")
    page.locator("#map circle:not(.dim)").first.dispatch_event("mouseover")
    expect(page.locator("#tip")).to_contain_text("</script>")
    assert page.evaluate("window.hacked") is None


def test_a_large_report_starts_folded_and_opens_what_is_asked_for(show):
    page = show(with_stories(large_model(450)), "#ek440")
    expect(page.locator("#ek440")).to_be_in_viewport()
    expect(page.locator(".package[open]")).to_have_count(1)
    page.fill("#search", "US-123")
    expect(page.locator("#ek123")).to_be_in_viewport()
    page.press("#search", "Escape")
    expect(page.locator(".package[open]")).to_have_count(1)


@pytest.mark.parametrize("width", [400, 1000])
def test_without_scripts_and_in_a_narrow_window_all_is_there(show, harbour, width):
    page = show(harbour, java_script_enabled=False, viewport={"width": width, "height": 700})
    assert page.locator(REQUIREMENTS).count() == len(harbour.entries)
    assert page.locator("#search").is_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_print_has_what_is_folded_and_no_controls(show, harbour):
    page = show(harbour)
    page.click(".package summary")
    with pypdfium2.PdfDocument(page.pdf()) as pdf:
        printed = "".join("".join(sheet.get_textpage().get_text_range() for sheet in pdf).split())
    assert "Iwanttorequestorcancelaberth" in printed
    assert "Allactors" not in printed
