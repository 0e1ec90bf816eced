"""The freezer and the views of descent, in the browser and on a phone."""

from browser import TouchScreen
from test_browser_screens import faults


def test_a_phone_shows_descent_and_keeps_its_freezer(phone: TouchScreen) -> None:
    phone.visit("")
    phone.pause()
    phone.click("Chart", "Families")
    phone.find("A band is .*")
    assert faults(phone) == []
    phone.click("More…", "Show the tree")
    phone.find("A full tip .*")
    assert faults(phone) == []
    phone.click("File", "Freezer", "Freeze the population")
    entry = phone.find("60 critters from nursery.*").text
    assert faults(phone) == []

    again = TouchScreen(phone.page.context.new_page(), phone.address, phone.folder)
    phone.page.close()
    again.visit("")
    again.click("File", "Freezer")
    again.find(entry)
