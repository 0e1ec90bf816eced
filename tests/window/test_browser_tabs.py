"""Two tabs on one storage."""

from browser import Browser


def test_a_tab_goes_on_from_where_another_has_come_to(browser: Browser) -> None:
    browser.visit("")
    browser.pause()
    browser.run_past(3)
    browser.until(lambda: f"at tick {browser.tick()}" in browser.stored(), "the kept run")
    other = browser.second_tab()
    other.visit("")
    other.pause()
    other.find(rf"nursery, seed 1, at tick {browser.tick()} \(.*")

    browser.run_past(other.tick() + 20)
    tick, state_hash = browser.tick(), browser.state_hash()
    browser.press("r")
    browser.find("Seed 2")
    browser.until(lambda: f"at tick {tick}" in browser.stored(), "the run that was put aside")
    browser.page.close()
    other.click(rf"nursery, seed 1, at tick {tick} \(.*")
    other.until(lambda: other.tick() == tick and other.texts(f"State hash {state_hash}"), "the later moment")


def test_the_freezer_follows_another_tab_and_asks_to_be_kept(browser: Browser) -> None:
    browser.page.add_init_script("navigator.storage.persist = async () => (window.hasAsked = true)")
    other = browser.second_tab()
    for tab, world in [(browser, "nursery"), (other, "evol1")]:
        tab.visit(f"world={world}")
        tab.pause()
        tab.press("f")
    assert not browser.page.evaluate("window.hasAsked")
    browser.click("Freeze the population")
    other.find("60 critters from nursery.*")
    other.find("The browser may erase what it keeps.*")
    assert browser.page.evaluate("window.hasAsked")
    browser.gone("The browser may erase.*")

    other.click(r"nursery at \d+")
    other.type("Ada")
    other.press("Enter")
    browser.find("Ada")
    browser.click("Discard")
    other.find("The freezer is empty.*")
    browser.press("Control+z")
    other.find("Ada")
