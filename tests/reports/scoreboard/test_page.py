"""The HTML scoreboard, in Chromium."""

import os

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from support import needs
from support.records import LIVE, filled_with, report, result

from agent_shell_contract.reports.scoreboard import html
from agent_shell_contract.reports.scoreboard.matrix import join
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
REPORTS = [
    report(
        *(result(name, row[number], level=row[0]) for name, row in VERDICTS.items()),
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
    def open_page(reports):
        (path := tmp_path / "page.html").write_text(html.render(join(reports)), encoding="utf-8")
        browser.get(path.as_uri())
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
    find("#runners tbody tr:nth-child(2) input").click()
    assert rows(browser) == ["cwd-lacking"]
    assert "runner 2" not in find("#matrix").text
    find("#differences").click()
    find("#failures").click()
    assert rows(browser) == ["timeout-all-fail"]
    find("#failures").click()
    find("#find").send_keys("AGREE", Keys.ENTER)
    assert rows(browser) == ["cwd-agree"]


def test_a_cell_opens_its_own_evidence_by_mouse_or_keyboard(browser, visit):
    find = visit(REPORTS)
    find("[data-id=timeout-differ] button.fail").click()
    for part in ("fail on runner 2", "child alive (pid 4312", "STARTED", "asc run --adapter demo"):
        assert part in find("dialog").text
    find("dialog button").click()
    assert not find("dialog").is_displayed()
    webdriver.ActionChains(browser).send_keys(Keys.UP, Keys.UP, Keys.RIGHT, Keys.ENTER).perform()
    assert "cwd-lacking" in find("dialog").text
    assert "unsupported on runner 3" in find("dialog").text


def test_two_reports_lead_with_what_broke(visit):
    find = visit(REPORTS[:2])
    assert "Broke: 1\ntimeout-differ" in find("section").text
    find("section button").click()
    assert "pass on runner 1" in find("dialog").text
    assert "fail on runner 2" in find("dialog").text


def test_markup_from_a_runner_stays_text(browser, visit):
    text = "javascript:alert(1)//" + "".join(LIVE)
    find = visit([filled_with(text), report()])
    find("#matrix button.fail").click()
    assert printable(text) in find("#evidence-body dd").get_property("textContent")
    assert find("#evidence-title").get_property("textContent") == printable(text)
    assert browser.title == "Shell contract scoreboard"
    assert browser.find_elements(By.CSS_SELECTOR, "img, a, [onerror], [src]") == []
    assert len(browser.find_elements(By.TAG_NAME, "script")) == 1


def test_sixteen_runners_do_not_widen_a_phone_page(browser, visit):
    phone = {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": True}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    try:
        visit(REPORTS * 5 + REPORTS[:1])
        assert browser.execute_script("return document.documentElement.scrollWidth") == 360
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
