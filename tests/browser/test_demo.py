import pytest
from playwright.sync_api import expect

from tests.browser.demo import demo


@pytest.mark.browser
def test_hands_with_insurance_a_split_and_a_double(tmp_path):
    with demo(tmp_path, "8S AH 8D 7C JH KS") as browser:
        table = browser.messages.filter(has_text="Dealer")
        expect(table.locator("img.custom-emoji")).to_have_count(4)
        for label in ("Insurance", "Split", "Stand", "Stand"):
            browser.press(label)
        expect(table).to_contain_text("Balance 995")

        browser.stack("6S 9H 5D 8C 9S")
        browser.press("Deal again")
        browser.press("Double")
        expect(table).to_contain_text("Balance 1,015")
        assert table.locator("img.custom-emoji").evaluate_all("cards => cards.every(card => card.naturalWidth)")

        browser.slash("balance")
        expect(browser.messages.last).to_contain_text("1,015 chips")
