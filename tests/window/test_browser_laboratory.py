"""Experiments and the gallery in a browser."""

from browser import Browser, TouchScreen
from screen import hexarium
from test_browser_screens import faults


def test_endless_work_leaves_the_page_responsive_and_can_be_cancelled(browser: Browser) -> None:
    browser.visit("")
    browser.click("Try this 100 times", "Harden")
    browser.enter("Warm-up", "1000000000")
    browser.click("Start")
    browser.find("0 of 64 parts of the way")
    browser.click("Cancel")
    browser.find("Cancelled before any result.")


def test_a_phone_runs_to_a_tick_and_assays(phone: TouchScreen) -> None:
    phone.visit("")
    phone.click("Controls", "Try this 100 times")
    phone.enter("Run to tick", "200")
    phone.click("Go")
    phone.find("Tick 200( of .*)?")
    phone.click("Assay")
    phone.scroll_to("Start")
    phone.click("Start")
    phone.scroll_to(r"perfect genome: 0\.\d+ \(.*")
    assert faults(phone) == []
    phone.click("About")
    phone.scroll_to(f"State hash {hexarium('run', 'nursery', '--ticks', 200)['state_hash']}")


def test_a_phone_picks_from_the_gallery(phone: TouchScreen) -> None:
    phone.visit("")
    phone.click("Worlds", "Go to…", "Food chains", "The ocean")
    phone.find("100/s")
