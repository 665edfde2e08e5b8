import re

from tests.browser.driver import visit


def test_an_uploaded_panel_without_b_cells_gets_them_back_with_a_click(open_page):
    from playwright.sync_api import expect

    lists = "My lists\n\nT;Monocyte;NK\nCD3D;LYZ;GNLY\nCD3E;CST3;NKG7\nCD2;LST1;KLRF1\nIL7R;FCN1;PRF1\nIL32;AIF1;GZMB\n"
    page = open_page("markers")
    upload = {"name": "mine.csv", "mimeType": "text/csv", "buffer": lists.encode()}
    page.locator("input[type=file]").first.set_input_files(upload)
    page.get_by_role("button", name="Replace my panel").click()
    expect(page.get_by_text("15 of 15 are found")).to_be_visible()

    visit(page, "Annotate")
    page.get_by_role("tab", name="Populations").click()
    page.locator(".population").filter(has_text=re.compile("(CD79[AB]|MS4A1) unknown")).first.click()
    page.locator(".accept").filter(has_text="B cell").first.click()
    expect(page.locator(".changes")).to_contain_text(re.compile(r"3\d\d unknown → .*B cell"))
