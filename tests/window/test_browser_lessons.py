"""Lessons and links in the browser: from a link to the page that is handed in."""

import re
import subprocess
from collections.abc import Callable
from pathlib import Path

from browser import Browser, TouchScreen
from screen import HEXARIUM, hexarium

MARKUP = "<script>alert(1)</script> & <b>Größe</b> {{ 7 }}"
OWN_LESSON = f"""
title = 'Plants <i>and</i> meals'
question = '{MARKUP} Do more plants give more meals?'
choices = ['Yes', 'No']
world = "base = 'nursery'\\nplants.count = 40"

[[step]]
text = 'Add plants.'
set = ['plants.count=80']
ticks = 10

[[measurement]]
title = 'From your own moment'
from = 'now'
ticks = 30
seeds = '1..4'
vary = ['plants.count=20,80']
figures = ['meals']
"""


def link(browser: Browser, *arguments: object) -> str:
    """What a command prints, as an address of the page under test."""
    printed = subprocess.check_output([HEXARIUM, *map(str, arguments)], text=True)
    return f"{browser.address}/?transcript#{printed.strip().partition('#')[2]}"


def saved_page(browser: Browser, save: Callable[[], None]) -> Path:
    with browser.page.expect_download() as download:
        save()
    path = browser.folder / "class" / download.value.suggested_filename
    download.value.save_as(path)
    return path


def tab_to(browser: Browser, pattern: str) -> None:
    """Presses Tab until the control that shows this text has the focus."""

    def has_focus() -> bool:
        box = browser.state()["focus"]
        return box is not None and any(
            box[0] <= text.centre[0] <= box[2] and box[1] <= text.centre[1] <= box[3] for text in browser.texts(pattern)
        )

    for _ in range(30):
        if has_focus():
            return
        before = browser.state()["focus"]
        browser.press("Tab")
        browser.until(lambda: browser.state()["focus"] != before, "the next control")  # noqa: B023
    raise AssertionError(f"Tab never reaches {pattern}")


def use(browser: Browser, *patterns: str) -> None:
    for pattern in patterns:
        tab_to(browser, pattern)
        browser.press("Enter")


def write(browser: Browser, hint: str, text: str) -> None:
    tab_to(browser, hint)
    browser.type(text)
    browser.find(re.escape(text))


def test_a_lesson_by_keyboard_alone_outlasts_a_reload(browser: Browser) -> None:
    browser.page.goto(link(browser, "lessons", "random", "--link"))
    use(browser, "Far below both")
    write(browser, "Write your reasons here", MARKUP)
    use(browser, "Commit to my prediction")
    browser.find("Do step 3")
    use(browser, "Do step 3")
    browser.until(lambda: browser.tick() > 20, "the step's run")
    use(browser, "Next: Measure")
    browser.find("Run measurement 1")
    use(browser, "Run measurement 1")
    browser.find("Measuring…|Repeat measurement 1")
    while progress := browser.texts(r"\d+ of \d+ runs"):
        browser.gone(progress[0].text)
    browser.find("Repeat measurement 1")

    browser.page.on("dialog", lambda dialog: dialog.accept())
    browser.page.reload()
    measured = hexarium("lessons", "random", "--measure")["measurements"][0]["rows"][2]["figures"]["meals"]
    browser.find(f"Designed genome: {measured['mean']:.0f} .*")
    use(browser, "Next: Conclude")
    browser.find(f"Far below both\n{re.escape(MARKUP)}")
    write(browser, "Write your conclusion here", "They repeat their mistakes.")
    use(browser, "Compare with the lesson's answer")
    browser.find("Random genomes come last.*")
    use(browser, "Next: Hand in")
    browser.find("Your name")
    write(browser, "Write your name here", "Zoë")
    page = saved_page(browser, lambda: use(browser, "Save my page…"))

    [verdict] = hexarium("verify", page.parent)["pages"]
    assert (verdict["lesson"], verdict["moments"], verdict["measurements"], verdict["missing"]) == ("random", 1, 1, [])
    assert (verdict["answers"]["name"], verdict["answers"]["prediction"]) == ("Zoë", MARKUP)
    browser.page.goto(page.as_uri())
    assert MARKUP in browser.page.inner_text("body") and browser.page.locator("script, b").count() == 0

    # A browser that saves the page again writes other HTML for the same content.
    page.write_text(browser.page.content(), encoding="utf-8")
    assert hexarium("verify", page)["verified"]


def tap(phone: TouchScreen, *patterns: str) -> None:
    """Swipes the panel until a text is in view, and taps it."""
    for pattern in patterns:
        for _ in range(12):
            if any(text.box[3] - text.box[1] > 0.7 * text.size for text in phone.texts(pattern)):
                break
            phone.swipe((300, phone.find("Lesson").centre[1] - 60), (0, -120))
        phone.click(pattern)


def test_a_teachers_own_lesson_by_touch_alone(phone: TouchScreen, tmp_path: Path) -> None:
    (tmp_path / "own.toml").write_text(OWN_LESSON, encoding="utf-8")
    phone.page.goto(link(phone, "link", tmp_path / "own.toml"))
    phone.find(f"{re.escape(MARKUP)} Do more plants give more meals\\?")
    tap(phone, "Yes", "Commit to my prediction", "Do step 1")
    phone.find("Tick 10")
    # The step has opened the chart, in place of the lesson.
    phone.find("mean strength")
    phone.click("Lesson")
    tap(phone, "Keep this moment", "Next: Measure", "Run measurement 1")
    phone.find("Repeat measurement 1")
    tap(phone, "Conclude", "Write your conclusion here")
    phone.until(phone.has_keyboard, "the keyboard")
    phone.page.keyboard.insert_text("More plants, more meals.")
    phone.find("More plants, more meals.")
    tap(phone, "Next: Hand in")
    page = saved_page(phone, lambda: tap(phone, "Save my page…"))

    [verdict] = hexarium("verify", page.parent)["pages"]
    assert (verdict["title"], verdict["moments"], verdict["measurements"]) == ("Plants <i>and</i> meals", 1, 1)
    assert (verdict["missing"], verdict["answers"]["conclusion"]) == (["name"], "More plants, more meals.")
    phone.page.on("dialog", lambda dialog: dialog.accept())
    phone.page.goto(page.as_uri())
    assert phone.page.inner_text("h1") == "Plants <i>and</i> meals"
    moment = phone.page.get_by_text("Open this moment").get_attribute("href") or ""
    phone.page.goto(moment.replace("#", "?transcript#"))
    phone.find("Tick 10")


def test_a_moment_goes_from_the_desktop_to_the_page_and_back(browser: Browser, tmp_path: Path) -> None:
    browser.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    there = hexarium("run", "nursery", "--seed", 8, "--ticks", 120, "--save", tmp_path / "there.hexsave")
    address = link(browser, "link", tmp_path / "there.hexsave")
    browser.page.goto(address[:-20])
    browser.find("this link is cut short.*")
    browser.page.goto(address)
    browser.find("Tick 120")
    assert browser.state_hash() == there["state_hash"]

    browser.click("Decide randomly")
    browser.run_past(123)
    browser.click("File", "Copy link")
    browser.find("Copied a link to tick .*")
    copied = browser.until(lambda: browser.page.evaluate("navigator.clipboard.readText()"), "the link")
    assert hexarium("verify", copied)["state_hash"] == browser.state_hash()


def test_two_tabs_on_one_lesson_keep_each_others_work(browser: Browser) -> None:
    address = link(browser, "lessons", "random", "--link")
    browser.page.goto(address)
    browser.click("Far below both", "Commit to my prediction")
    browser.find("Do step 1")
    second = browser.second_tab()
    second.page.goto(address)
    second.click("Conclude", "Write your conclusion here")
    second.type("They repeat their mistakes.")
    second.find("They repeat their mistakes.")

    browser.page.bring_to_front()
    browser.click("Write what you noticed here")
    browser.type("They turn.")
    browser.find("They turn.")
    browser.click("Conclude")
    browser.find("They repeat their mistakes.")
    second.page.bring_to_front()
    second.click("Try")
    second.find("They turn.")


def test_a_tap_on_a_term_explains_it(phone: TouchScreen) -> None:
    phone.visit("")
    phone.pause()
    phone.click("Genes", "Consensus")
    phone.find("The consensus is .*")
    phone.click("Chart")
    phone.gone("The consensus is .*")
    phone.click("meals per critter-tick .*")
    phone.find("A critter-tick is .*")
