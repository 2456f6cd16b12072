"""The report in Chromium."""

import tomllib

import pypdfium2
import pytest
from playwright.sync_api import expect
from sample_models import HOSTILE, build, hostile_model, large_model, views_of, with_stories

from req2uml.diagrams import lay_out

REQUIREMENTS = ".requirements tbody tr:visible p"
USE_CASES = ".use-cases tbody tr:visible td:first-child"


@pytest.fixture(scope="module")
def tab(browser):
    """One for most tests, since to start a page takes longer than they do."""
    page = browser.new_page(offline=True, permissions=["clipboard-read", "clipboard-write"])
    yield page
    page.close()


@pytest.fixture
def show(browser, tab, tmp_path):
    """Opens a report from a file. It may raise no error and load nothing else."""
    problems, pages = [], []
    listeners = {
        "pageerror": lambda error: problems.append(error),
        "console": lambda message: problems.append(message.text),
        "request": lambda request: request.url.startswith(tmp_path.as_uri()) or problems.append(request.url),
    }

    def opened(analysis, fragment="", viewport=None, **settings):
        file = tmp_path / f"report{len(pages)}.html"
        file.write_bytes(views_of(analysis, lay_out(analysis.model))["report.html"])
        page = browser.new_page(offline=True, **settings) if settings else tab
        for event, listener in () if page in pages else listeners.items():
            page.on(event, listener)
        pages.append(page)
        page.set_viewport_size(viewport or {"width": 1280, "height": 720})
        page.goto(file.as_uri() + fragment)
        return page

    yield opened
    for event, listener in listeners.items() if tab in pages else ():
        tab.remove_listener(event, listener)
    for page in set(pages) - {tab}:
        page.close()
    assert problems == []


def printed(page):
    with pypdfium2.PdfDocument(page.pdf()) as pdf:
        return "".join("".join(sheet.get_textpage().get_text_range() for sheet in pdf).split())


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


def test_a_search_finds_and_marks_the_word_and_the_counts_follow(show, harbour):
    page = show(harbour)
    marked = "[...CSS.highlights.get('match')].map(r => r.startContainer.data.slice(r.startOffset, r.endOffset))"
    for query, count, words in [
        # Not the credit note, although its package is called so.
        ("invoice", 2, {"invoice"}),
        ("voice", 0, set()),
        ('"invoices"', 1, {"invoices"}),
        ("“credit note”", 1, {"credit note"}),
        ('"note credit"', 0, set()),
        ("cafe", 1, {"café"}),
    ]:
        page.fill("#search", query)
        expect(page.locator(REQUIREMENTS)).to_have_count(count)
        assert set(map(str.lower, page.evaluate(marked))) == words
    expect(page.locator(".package:visible summary small")).to_contain_text("1 requirement · 1 use case")
    expect(page.locator("nav [data-count]")).to_have_text(["0", "1", "2", "0"])
    page.click("text=Clear")
    expect(page.locator("nav [data-count]")).to_have_text(["1", "2", "3", "1"])


def test_faded_names_can_be_read(show, harbour):
    page = show(harbour)
    page.fill("#search", "print")
    name = page.locator(".package:visible .dim text").first
    expect(name).to_have_css("fill", "rgb(102, 114, 127)")
    for node in (name, name.locator("..")):
        expect(node).to_have_css("opacity", "1")


def test_the_address_keeps_the_place_and_the_filters(show, harbour):
    page = show(harbour, viewport={"width": 1200, "height": 400})
    page.select_option("#actor", label="clerk")
    page.fill("#search", "void")
    link = page.locator(".use-cases tr:visible .trace a")
    link.scroll_into_view_if_needed()
    top = link.bounding_box()["y"]
    link.click()
    expect(page.locator(".target")).to_contain_text("I want to void")
    page.click("nav >> text=Size")
    expect(page.locator(".size tbody tr:visible th")).to_have_text(["Invoices"])
    page.go_back()
    page.go_back()
    for _ in range(2):
        expect(page.locator("#found")).to_have_text("1 requirement, 1 use case")
        assert link.bounding_box()["y"] == pytest.approx(top, abs=2)
        page.reload()
    page.click("nav >> text=Overview")
    expect(page.locator("#overview svg").first).to_be_in_viewport()
    sent = show(harbour, page.url[page.url.index("#") :])
    expect(sent.locator("#filtered")).to_contain_text("“void”, clerk")


def test_a_requirement_has_a_link(show, harbour):
    address = show(harbour).locator(".requirements .id a").last.get_attribute("href")
    page = show(harbour, address)
    expect(page.locator(".target .id a")).to_have_attribute("href", address)
    expect(page.locator(".target")).to_be_in_viewport()


def test_a_keyboard_is_enough(show, harbour):
    page = show(harbour)
    focused = page.locator(":focus")
    for key in ("Tab", "Enter", "Tab", "Tab", "Tab", "Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(focused).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").startswith("[[read]]\n")

    page.keyboard.press("/")
    page.keyboard.type("credit")
    for _ in range(5):
        page.keyboard.press("Tab")
    expect(focused).to_contain_text("Invoices")
    page.press("#search", "Enter")
    expect(focused).to_contain_text("I want to void a credit note")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(focused).to_contain_text("Void credit note clerk EI", use_inner_text=True)
    expect(focused).to_be_in_viewport()

    page.press("#package", "/")
    expect(page.locator("#package")).to_be_focused()
    page.press("text=Clear", "Enter")
    expect(page.locator("#search")).to_be_focused()
    expect(page.locator(REQUIREMENTS)).to_have_count(len(harbour.entries))


def test_any_item_offers_its_lines_and_says_where_they_go(show, harbour):
    page = show(harbour)
    for row, name, lines in [
        (".use-cases", "Print invoice", {"use_case": "Print invoice"}),
        (".actors", "clerk", {"actor": "clerk"}),
        ("#packages", "Berths", {"package": "Berths"}),
    ]:
        page.locator(row).get_by_label(f"Correct {name}").click()
        page.keyboard.type('A "new" name')
        assert tomllib.loads(page.inner_text("#lines")) == {"rename": [lines | {"to": 'A "new" name'}]}
        expect(page.locator("#result .note")).to_contain_text("the end of req2uml.toml", use_inner_text=True)
        page.keyboard.press("Escape")
        expect(page.locator(":focus")).to_have_accessible_name(f"Correct {name}")


def test_pictures_lead_to_rows_even_those_filtered_out(show, harbour):
    page = show(harbour)
    page.locator("#overview svg").get_by_text("clerk").click()
    expect(page.locator(USE_CASES)).to_have_text(["Print invoice", "Void credit note"])
    dot = page.locator(f"#map [data-id='{harbour.entries[2].key}']")
    dot.hover()
    expect(page.locator("#tip")).to_contain_text("The pilot shall be alerted")
    dot.click()
    expect(page.locator(".target")).to_contain_text("The pilot shall be alerted")
    expect(page.locator(".target")).to_be_in_viewport()


def test_hostile_names_stay_text(show):
    analysis = with_stories(hostile_model())
    # Without the page's own policy, which would hide a script that got in.
    page = show(analysis, bypass_csp=True)
    assert page.evaluate("[window.hacked, document.scripts.length, document.images.length]") == [None, 2, 0]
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


def test_a_large_report_starts_folded_and_opens_what_is_asked_for(show, monkeypatch):
    monkeypatch.setattr("req2uml.writers.report.matrix._MOST_ROWS", 5)
    page = show(with_stories(large_model(450)), "#ek440")
    expect(page.locator("#ek440")).to_be_in_viewport()
    expect(page.locator(".package[open]")).to_have_count(1)
    page.fill("#search", "US-123")
    expect(page.locator("#ek123")).to_be_in_viewport()
    # The package around it has no result of its own.
    expect(page.locator(".package[open]:visible")).to_have_count(1)
    expect(page.locator(".package[open]:visible figure:visible")).to_have_count(1)
    page.click("#matrix >> text=Show the tables")
    page.click("#matrix .card:visible > summary")
    expect(page.locator("#matrix tr[data-of]:visible")).to_have_count(1)
    page.press("#search", "Escape")
    expect(page.locator(".package[open]")).to_have_count(1)


@pytest.mark.parametrize("width", [400, 1000])
def test_without_scripts_and_in_a_narrow_window_all_is_there(show, harbour, width, monkeypatch):
    monkeypatch.setattr("req2uml.writers.report.page._MOST_UNFOLDED", width - 400)
    page = show(harbour, java_script_enabled=False, viewport={"width": width, "height": 700})
    for folded in page.locator(".package:not([open]) > summary").element_handles():
        folded.click()
    assert page.locator(REQUIREMENTS).count() == len(harbour.entries)
    assert page.locator("#search").is_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_print_has_what_is_folded_and_no_controls(show, harbour, monkeypatch):
    monkeypatch.setattr("req2uml.writers.report.page._MOST_UNFOLDED", 0)
    page = show(harbour)
    text = printed(page)
    assert "Iwanttorequestorcancelaberth" in text
    assert "Allkinds" not in text


def test_one_package_prints_with_its_size(show, harbour):
    page = show(harbour)
    page.evaluate("print = () => (document.title = 'printing'); null")
    page.locator(".package", has_text="credit note").get_by_role("button", name="Print", exact=True).click()
    expect(page).to_have_title("printing")
    text = printed(page)
    assert "Voidcreditnote" in text and "Functionpointsperpackage" in text
    assert not any(word in text for word in ("Berths", "Mapofsimilar", "Total"))


def test_a_phone_shows_every_column_and_the_matrix_keeps_its_labels(show, harbour):
    page = show(harbour, viewport={"width": 390, "height": 700})
    cells = ":is(.requirements, .use-cases, .actors, .size, .timing) td:visible"
    assert max(page.locator(cells).evaluate_all("all => all.map(cell => cell.getBoundingClientRect().right)")) <= 390

    roles = [f"deputy telecommunications maintenance engineer {number}" for number in range(18)]
    crowd = with_stories(build({"Crowd": {f"Task {number}": [roles[number % 18]] for number in range(40)}}))
    page = show(crowd, "#matrix", viewport={"width": 390, "height": 700})
    page.locator(".matrix").evaluate("table => (table.scrollIntoView({block: 'center'}), table.scrollTo(9999, 9999))")
    for label in (".matrix tbody th[scope=row]", ".matrix thead span"):
        expect(page.locator(label).last).to_be_in_viewport(ratio=0.99)
    assert page.locator(".matrix span").last.evaluate("name => name.scrollHeight <= name.clientHeight")
