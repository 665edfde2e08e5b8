"""What a person does on the Annotate screen, with a real mouse and keyboard."""

import re

from tests.browser.driver import settle

ANY_B_CELL = re.compile("B cell")


class AnnotatePage:
    def __init__(self, page):
        self.page = page
        self.map = page.locator(".map[data-codes]")
        self.map.wait_for()
        self.canvas = self.map.locator("canvas.cells")
        self.changes = page.locator(".changes")
        settle(page)

    def row(self, name):
        return self.page.locator(".row").filter(has=self.page.get_by_text(name, exact=True)).or_(self.status(name))

    def status(self, name):
        return self.page.locator(".others .row").filter(has_text=f"{name} ·")

    def counts(self):
        """The tree's counts by label. A type that is switched off has none."""
        rows = self.page.locator(".row").evaluate_all(
            "rows => rows.map((row) => [row.dataset.name, row.querySelector('.count').textContent])"
        )
        return {name: int(count.replace(",", "")) for name, count in rows if count != "off"}

    def colour_by(self, way):
        self.page.get_by_role("combobox", name="Colour by").click()
        self.page.get_by_role("option", name=way, exact=True).click()
        settle(self.page)

    def open_tab(self, title):
        self.page.get_by_role("tab", name=title).click()
        settle(self.page)

    def press(self, key, then):
        """Press a key on the card, and wait for the line that says what it did."""
        self.page.keyboard.press(key)
        self.changes.get_by_text(then).first.wait_for()
        settle(self.page)

    def type_name(self, name):
        self.page.locator(".flow").get_by_role("button", name="Other name").click()
        self.page.keyboard.type(name)

    def slider(self, name):
        return self.page.locator(f".st-key-{name}")

    def drag_slider(self, name, share):
        """Drag the thumb to a share of the track, and let go."""
        thumb = self.slider(name).get_by_test_id("stSliderThumbValue").locator("..")
        start, track = thumb.bounding_box(), thumb.locator("..").bounding_box()
        y = start["y"] + start["height"] / 2
        self.drag([(start["x"] + start["width"] / 2, y), (track["x"] + share * track["width"], y)])

    def open_list(self, which):
        self.page.locator(f'[data-opens="{which}"]').click()

    def gene_box(self):
        return self.page.locator(".editor textarea")

    def add_markers(self, text):
        self.gene_box().fill(text)
        self.gene_box().press("Enter")

    def drag(self, points):
        mouse = self.page.mouse
        mouse.move(*points[0])
        mouse.down()
        for point in points[1:]:
            mouse.move(*point, steps=3)
        mouse.up()

    def on_map(self, across, down):
        """The point of the window at these shares of the map."""
        box = self.canvas.bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def lasso(self, left, top, right, bottom, tool="Select cells with a lasso"):
        self.map.get_by_role("button", name=tool).click()
        self.drag([self.on_map(*corner) for corner in ((left, top), (right, top), (right, bottom), (left, bottom))])

    def lasso_around(self, point, reach):
        """An octagon round a point of the window. It starts beside it, because a drag must start on the map."""
        x, y = point
        corners = ((-1, 0), (-0.7, 0.7), (0, 1), (0.7, 0.7), (1, 0), (0.7, -0.7), (0, -1), (-0.7, -0.7))
        self.map.get_by_role("button", name="Select cells with a lasso").click()
        self.drag([(x + across * reach, y + down * reach) for across, down in corners])

    def anchor(self, name):
        """The point of the window to which a name on the map points. A pattern means its commonest match."""
        label = self.map.locator(".name").get_by_text(name, exact=True).first
        x, y = label.evaluate("name => [name.previousSibling.offsetLeft, name.previousSibling.offsetTop]")
        box = self.canvas.bounding_box()
        return box["x"] + x, box["y"] + y
