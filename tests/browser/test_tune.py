from tests.browser.driver import settle


def test_a_click_on_a_bar_sets_the_threshold(open_page):
    page = open_page("tune")
    first_unknown_bar = page.locator(".barlayer").first.locator(".trace").nth(2).locator(".point").first
    first_unknown_bar.hover(force=True)
    page.locator(".hovertext").first.wait_for(state="attached")
    first_unknown_bar.click(force=True)
    page.get_by_text("unknown 100.0%").first.wait_for()
    settle(page)
    assert page.get_by_role("button", name="Reset").first.is_enabled()
