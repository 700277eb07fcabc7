"""The HTML scoreboard, in Chromium."""

import os
import re

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from support import needs
from support.records import LIVE, driven, filled_with, report, result

from agent_shell_contract.compare import html
from agent_shell_contract.compare.matrix import join
from agent_shell_contract.compare.symptoms import SYMPTOMS
from agent_shell_contract.reports.text import printable

pytestmark = pytest.mark.browser

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    " --disable-component-update --disable-sync --window-size=1400,1000"
)
VERDICTS = {
    "cwd-agree": ("must", "pass", "pass", "pass"),
    "cwd-lacking": ("should", "pass", "pass", "unsupported"),
    "timeout-all-fail": ("should", "fail", "fail", "fail"),
    "timeout-differ": ("must", "pass", "fail", "pass"),
}
ABOUT = {
    "cwd": {"symptom": "hangs", "title": "It answers"},
    "timeout": {"symptom": "leaks-processes", "without_asc": "sleep 60", "fix": "Use `killpg`."},
}
REPORTS = [
    report(
        *(
            result(name, row[number], level=row[0], **ABOUT[name.partition("-")[0]])
            for name, row in VERDICTS.items()
        ),
        runner=f"runner {number}",
    )
    for number in (1, 2, 3)
]


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = needs.program("chromium")
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in FLAGS.split() + ["--no-sandbox"] * as_root:
        options.add_argument(flag)
    with webdriver.Chrome(
        options, webdriver.ChromeService(needs.program("chromedriver"))
    ) as driver:
        yield driver


@pytest.fixture
def visit(browser, tmp_path):
    def open_page(reports, place=""):
        (path := tmp_path / "page.html").write_text(html.render(join(reports)), encoding="utf-8")
        browser.get(path.as_uri() + place)
        return lambda selector: browser.find_element(By.CSS_SELECTOR, selector)

    yield open_page
    # A script's error would be logged, and so would anything that the page's policy blocked.
    assert browser.get_log("browser") == []


def rows(browser):
    found = browser.find_elements(By.CSS_SELECTOR, "tr[data-id]")
    return [row.get_attribute("data-id") for row in found if row.is_displayed()]


def test_filters_narrow_the_rows_alone_and_together(browser, visit):
    find = visit(REPORTS)
    assert rows(browser) == list(VERDICTS)
    Select(find("#family")).select_by_value("timeout")
    assert rows(browser) == ["timeout-all-fail", "timeout-differ"]
    Select(find("#level")).select_by_value("should")
    assert rows(browser) == ["timeout-all-fail"]
    find("#differences").click()
    assert (rows(browser), find("#shown").text) == ([], "0 of 4 fixtures")
    Select(find("#family")).select_by_value("")
    Select(find("#level")).select_by_value("")
    assert rows(browser) == ["cwd-lacking", "timeout-differ"]
    find("#choose summary").click()
    find("#choose label:nth-of-type(2) input").click()
    assert rows(browser) == ["cwd-lacking"]
    assert "runner 2" not in find("#matrix").text
    find("#differences").click()
    find("#failures").click()
    assert rows(browser) == ["timeout-all-fail"]
    find("#failures").click()
    Select(find("#symptom")).select_by_visible_text("Hangs")
    assert rows(browser) == ["cwd-agree", "cwd-lacking"]
    find("#find").send_keys("AGREE", Keys.ENTER)
    assert rows(browser) == ["cwd-agree"]


def press(browser, *keys):
    webdriver.ActionChains(browser).send_keys(*keys).perform()


def test_a_cell_opens_its_own_evidence_by_mouse_or_keyboard(browser, visit):
    find = visit(REPORTS)
    find("[data-id=timeout-differ] td a").click()
    for part in ("fail on runner 2", "child alive (pid 4312", "sleep 60", "asc run --adapter demo"):
        assert part in find("dialog").text
    assert find("dialog code").text == "killpg"
    find("dialog button").click()
    assert not find("dialog").is_displayed()
    press(browser, Keys.UP, Keys.UP, Keys.RIGHT, Keys.ENTER)
    for part in ("cwd-lacking", "unsupported on runner 3", "the reason for unsupported"):
        assert part in find("dialog").text


def test_the_page_opens_with_marks_that_lead_to_their_fixtures(browser, visit):
    find = visit(REPORTS)
    assert find("section").get_attribute("id") == "symptoms"
    found = browser.find_elements(By.CSS_SELECTOR, "#symptoms td")
    assert [cell.text for cell in found] == ["✓ 2/2", "△ 1", "✓ 2/2", "✕ 1", "✓ 1/2", "△ 1"]
    # Three links lead to the sections, and then the whole table is one stop.
    press(browser, *[Keys.TAB] * 4, Keys.RIGHT, Keys.RIGHT, Keys.ENTER)
    for part in ("Leaks processes: runner 1", "A timeout ends every", "child gone", "sleep 60"):
        assert part in find("dialog").text
    press(browser, Keys.ESCAPE, Keys.DOWN, Keys.DOWN, Keys.LEFT, Keys.ENTER)
    for part in ("Hangs: runner 3", "1 of 2 fixtures", "It answers", "the reason for unsupported"):
        assert part in find("dialog").text
    press(browser, Keys.ESCAPE, Keys.TAB)
    assert browser.switch_to.active_element.get_attribute("id") == "symptom"


@pytest.mark.parametrize(
    ("place", "said"),
    [
        ("#mark--demo_2--leaks-processes", "1 fault at level must and 1 fault at level should"),
        ("#runner--demo_3", "runner 3"),
        ("#fixture--timeout-differ", "Fails on 1 of 3 runners"),
    ],
)
def test_a_link_from_another_page_opens_its_place(visit, place, said):
    assert said in visit(REPORTS, place)("dialog").text


def test_a_symptoms_heading_narrows_the_matrix_to_it(browser, visit):
    visit(REPORTS)("#symptoms thead a").click()
    assert rows(browser) == ["cwd-agree", "cwd-lacking"]


def test_one_button_keeps_the_runners_of_one_category(visit):
    find = visit([*REPORTS[:2], driven(REPORTS[2], layer="model")])
    find("#choose summary").click()
    find("#choose button[value=model]").click()
    assert re.findall(r"runner \d", find("#matrix").text) == ["runner 3"]


def test_two_reports_lead_with_what_broke(visit):
    find = visit(REPORTS[:2])
    assert re.search("Broke: 1\nA timeout ends .*\ntimeout-differ", find("section").text)
    find("section a").click()
    assert "pass on runner 1" in find("dialog").text
    assert "fail on runner 2" in find("dialog").text


def test_markup_from_a_runner_stays_text(browser, visit):
    text = "javascript:alert(1)//" + "".join(LIVE)
    find = visit([filled_with(text), report()])
    for opener in ("#symptoms td a.must", "#matrix [data-state=fail] a"):
        find(opener).click()
        assert printable(text) in find("#evidence-body dd").get_property("textContent")
        assert browser.find_elements(By.CSS_SELECTOR, "img, a:not([href^='#']), [onerror]") == []
        find("dialog button").click()
    assert find("#evidence-name").get_property("textContent") == printable(text)
    assert browser.title == "Shell contract scoreboard"
    assert len(browser.find_elements(By.TAG_NAME, "script")) == 1


def test_on_a_phone_36_runners_scroll_under_their_names_and_the_titles(browser, visit):
    phone = {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": True}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    results = [result(f"a-{name}-{n}", "pass", symptom=name) for name in SYMPTOMS for n in range(3)]
    try:
        find = visit([driven(report(*results), mode="a long mode, " * 12)] * 36)
        assert browser.execute_script("return document.documentElement.scrollWidth") == 360
        frame = find(".scroller")
        browser.execute_script("arguments[0].scrollTo(9999, 9999)", frame)
        name, title = find("#matrix thead th:last-child"), find("#matrix [data-id] th")
        assert frame.get_property("scrollTop") > 0 < frame.get_property("scrollLeft")
        assert name.rect["y"] == pytest.approx(frame.rect["y"], abs=1)
        assert title.rect["x"] == pytest.approx(frame.rect["x"], abs=1)
        assert name.rect["height"] < 740 / 3
        assert title.rect["width"] < 360 / 2
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
