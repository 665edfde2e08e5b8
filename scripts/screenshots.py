"""Take all or some of the pictures of the README and the guide: `python -m scripts.screenshots [NAME]...`.

That of Compare needs ../shared/data.
"""

import io
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.labelled import SHARED
from tests.browser.annotate_page import AnnotatePage
from tests.browser.driver import TIMEOUT_SECONDS, launch, running_app, settle, visit

IMAGES = Path(__file__).parents[1] / "docs" / "images"
MAX_BYTES = 250_000


def annotate(page: Page) -> None:
    screen = AnnotatePage(page)
    page.mouse.click(*screen.anchor("Classical monocyte"))
    page.locator(".bars").wait_for()
    screen.row("Classical monocyte").click()


def populations(page: Page) -> None:
    screen = AnnotatePage(page)
    screen.row("B cell").locator(".switch").click()
    screen.changes.get_by_text("Switched B cell off").wait_for()
    screen.open_tab("Populations")


def genes(page: Page) -> None:
    AnnotatePage(page).open_tab("Genes")
    typed = "CD3D IL7R CCR7 CD8A GZMK NKG7 GNLY MS4A1 CD79A CD14 LYZ FCGR3A MS4A7 FCER1A CST3 PPBP"
    page.get_by_role("textbox", name="Your genes").fill(typed)
    page.get_by_title(re.compile("^GZMK in .*CD8")).first.click()


def figures(page: Page) -> None:
    visit(page, "Figures")
    page.get_by_text("Dot plot", exact=True).first.click()
    page.get_by_text("Genes run").wait_for(state="attached")
    settle(page)
    page.get_by_role("combobox", name="Labels").click()
    page.get_by_role("option", name="First level").click()


def compare(page: Page) -> None:
    visit(page, "Compare conditions")
    page.get_by_role("combobox", name="Control").click()
    page.get_by_role("option", name="cHD").click()
    page.get_by_role("tab", name="Genes").click()
    page.get_by_text(re.compile(r"^\S+ in each sample")).wait_for()


# By the data that the app opens. No demo has donors in two conditions.
SCENES: dict[Path | None, dict[str, Callable[[Page], None]]] = {
    None: {"annotate": annotate, "figures": figures, "populations": populations, "genes": genes},
    SHARED / "tissues" / "lupus_subsets.h5ad": {"compare": compare},
}


def save(page: Page, path: Path) -> None:
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    settle(page)
    page.wait_for_timeout(5000)  # Until toasts, tooltips and the circles around changed cells have gone.
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    # Fewer levels make a smaller file. A palette of 256 colours would change those of the rare types.
    picture.point(lambda level: 3 * round(level / 3)).save(path, optimize=True)
    if path.stat().st_size > MAX_BYTES:
        raise SystemExit(f"{path.name} is larger than {MAX_BYTES:,} bytes.")


def take(name: str, scene: Callable[[Page], None], browser: Browser, data: Path | None) -> None:
    """Each scene has its own server, so that none offers another's work."""
    with tempfile.TemporaryDirectory() as home, running_app(environment={"ROSHI_HOME": home}, data=data) as (url, _):
        page = browser.new_page(viewport={"width": 1440, "height": 900}, color_scheme="light")
        page.set_default_timeout(TIMEOUT_SECONDS * 1000)
        page.goto(url)
        settle(page)
        scene(page)
        save(page, IMAGES / f"{name}.png")
        page.close()


def main(names: list[str]) -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for data, scenes in SCENES.items():
            for name in filter(lambda name: not names or name in names, scenes):
                take(name, scenes[name], browser, data)


if __name__ == "__main__":
    main(sys.argv[1:])
