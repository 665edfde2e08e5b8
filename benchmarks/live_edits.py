"""Live edits in Chromium, from the release of the mouse or key to the picture on screen.

python -m benchmarks.live_edits --cells 100000
python -m benchmarks.live_edits --cells 1000000
python -m benchmarks.live_edits --cells 20000 --tabs 5 --edits 200
"""

import random
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import median

import click
from playwright.sync_api import Browser, Page, sync_playwright
from tqdm import tqdm

from benchmarks.data import grown, large_panel, large_recipe
from benchmarks.measure import GB, Measurement, machine, measured, report, resident_bytes
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Source
from roshi_core.model.recipe import Recipe
from roshi_core.read.load import load_dataset
from tests.browser.annotate_page import AnnotatePage
from tests.browser.driver import launch, running_app, settle, visit

# None is a marker of the panel, so each must be read from the matrix. All are in the data.
GENES = ("LDHB", "EVL", "PRKCQ", "GIMAP7", "CD52", "CD48", "CORO1A", "RAC2", "ACAP1", "OCIAD2", "GIMAP4", "ISG20")
TAB_TYPES = ("T cell", "B cell", "Monocyte", "CD8 T cell", "NK cell")
MILLION = 1_000_000
MARKER_BARS = {"pooled": (1.5, 2.5), "paper": (2, 6)}
"""In plain reruns: below a million cells, and from there on."""
STALL_SECONDS = 120

# Clocks in the page, so that Playwright's own delays do not count. A time is taken once its frame has been painted.
CLOCKS = """(map) => {
    const app = document.querySelector("[data-test-script-state]");
    const painted = (name) => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => (clocks[name] = performance.now() - clocks.start);
        channel.port2.postMessage(null);
    };
    window.clocks = {};
    for (const kind of ["pointerup", "keydown"]) addEventListener(kind, (e) => (clocks = { start: e.timeStamp }), true);
    new MutationObserver(() => painted("picture")).observe(map, { attributeFilter: ["data-codes"] });
    new MutationObserver(() => {
        if (app.dataset.testScriptState === "notRunning") requestAnimationFrame(() => painted("rerun"));
    }).observe(app, { attributeFilter: ["data-test-script-state"] });
}"""
# A few reruns in a hundred start and end between two renders. The page never shows those, so they have no time.
TIMED_OR_UNSEEN = "clocks.rerun || performance.now() - clocks.start > 5000"


def export(page: Page, server: Measurement) -> None:
    visit(page, "Export")
    for button in ("CSV", "AnnData (.h5ad)"):
        with measured() as run, page.expect_download() as download:
            page.get_by_role("button", name=button).filter(visible=True).first.click()
        size = download.value.path().stat().st_size / GB
        print(f"{button}: {run.seconds:.1f} s for {size:.2f} GB. The server's peak: {server.peak_bytes / GB:.2f} GB")
        download.value.delete()


def open_tab(browser: Browser, url: str) -> AnnotatePage:
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.set_default_timeout(1_800_000)
    page.goto(url)
    AnnotatePage(page)
    page.get_by_text("This map is a first draft").wait_for(state="detached")
    visit(page, "Open data")
    page.locator("input[type=file]").first.set_input_files(large_recipe())
    page.get_by_text("The recipe will be used").wait_for()
    page.locator(".st-key-data-open button").filter(visible=True).click()
    page.get_by_text("is in use.").wait_for(state="attached")
    visit(page, "Annotate")
    screen = AnnotatePage(page)
    screen.row("T cell").click()
    settle(page)
    return screen


def timed(screen: AnnotatePage, actions: Iterable[Callable[[], object]]) -> dict[str, float]:
    """Median milliseconds until the map was redrawn, and until the whole rerun was. The first action only warms up."""
    runs = []
    for action in actions:
        action()
        screen.page.wait_for_function(TIMED_OR_UNSEEN, polling=50)
        settle(screen.page)
        runs.append(screen.page.evaluate("clocks"))
    seen = [run for run in runs[1:] if "rerun" in run]
    if len(seen) <= len(runs) / 2:
        raise RuntimeError(f"Only {len(seen)} of {len(runs) - 1} actions led to a rerun.")
    pictures = [run["picture"] for run in seen if "picture" in run]
    whole = median(max(run["rerun"], run.get("picture", 0)) for run in seen)
    return {"picture": median(pictures) if pictures else whole, "whole": whole}


def time_edits(screen: AnnotatePage, method: str, cells: int) -> bool:
    """Every edit leads to a recipe that the server has not seen, so no result is simply looked up."""

    def plain_rerun() -> float:
        # Escape clears the selection, and there is none.
        return timed(screen, [partial(screen.canvas.press, "Escape")] * 8)["whole"]

    def compare(what: str, times: dict[str, float], plain: float, bar: float | None) -> bool:
        figures = f"{times['picture']:.0f} ms, whole screen {times['whole']:.0f} ms, plain rerun {plain:.0f} ms"
        return report(f"{method}, {what} ({figures})", times["picture"] / plain, at_most=bar)

    page, large = screen.page, cells >= MILLION
    page.get_by_role("radio", name=method.title()).click()
    settle(page)
    screen.map.evaluate(CLOCKS)
    plain = plain_rerun()
    shares = [0.1, 0.55, 0.2, 0.45, 0, 0.8]
    threshold = timed(screen, [partial(screen.drag_slider, "p-value", share) for share in shares])
    page.locator(".st-key-reset-thresholds button:visible").click()
    settle(page)
    marker = timed(screen, [partial(screen.add_markers, gene) for gene in GENES[method == "paper" :: 2]])
    lasso = timed(screen, [partial(screen.lasso, 0.02, 0.1 + step / 50, 0.6, 0.9 - step / 50) for step in range(6)])
    screen.canvas.press("Escape")
    settle(page)

    screen.open_tab("Cell")  # The lasso opened Populations, where a click shows no reasons.
    places = [screen.anchor(name) for name in screen.map.locator(".name").all_inner_texts()[:6]]
    clicks = timed(screen, [partial(page.mouse.click, *place) for place in places])
    plain_with_cell = plain_rerun()
    page.locator(".st-key-cell-label").get_by_role("button", name="Clear").click()
    settle(page)
    return all(
        [
            compare("threshold edit", threshold, plain, 2.5 if large else 2),
            compare("marker edit", marker, plain, MARKER_BARS[method][large]),
            compare("lasso", lasso, plain, 2.5 if large else 2),
            compare("click, to the cell's reasons", clicks, plain_with_cell, 2.5 if large else 2),
        ]
    )


def edit_at_once(screens: list[AnnotatePage], edits: int, data: Path, server: int) -> bool:
    """Each tab makes its own random edits. In the end it must show the labels of exactly those."""
    chance = random.Random(0)
    recipes = [Recipe(panel=large_panel())] * len(screens)
    names = [TAB_TYPES[tab % len(TAB_TYPES)] for tab in range(len(screens))]
    for screen, name in zip(screens, names, strict=True):
        screen.page.set_default_timeout(STALL_SECONDS * 1000)
        screen.row(name).click()
        settle(screen.page)

    def edit(screen: AnnotatePage, recipe: Recipe, name: str) -> Recipe:
        if chance.random() < 0.4:
            thresholds = recipe.thresholds(None)
            step = 1 if thresholds.p_value < 0.01 else -1 if thresholds.p_value > 0.5 else chance.choice((-1, 1))
            screen.slider("p-value").get_by_role("slider").press("ArrowRight" if step > 0 else "ArrowLeft")
            steps = recipe.rules.scales["p_value"].steps
            p_value = steps[steps.index(thresholds.p_value) + step]
            return recipe.with_thresholds(None, thresholds.replace(p_value=p_value))
        gene, markers = chance.choice(GENES), recipe.panel[name].markers
        if gene in markers:
            screen.page.get_by_role("button", name=f"Remove {gene}", exact=True).press("Enter")
            return recipe.with_panel(recipe.panel.update(name, markers=[m for m in markers if m != gene]))
        screen.add_markers(gene)
        return recipe.with_panel(recipe.panel.update(name, markers=(*markers, gene)))

    memory = []
    for _ in tqdm(range(edits), "Edits in each tab", mininterval=30):
        recipes = [edit(*tab) for tab in zip(screens, recipes, names, strict=True)]
        for screen in screens:
            settle(screen.page)
        memory.append(resident_bytes(server) / GB)

    dataset, wrong = load_dataset(Source((data,))), 0
    for screen, recipe in zip(screens, recipes, strict=True):
        settle(screen.page)
        expected = annotate_dataset(dataset, recipe).subtree_counts
        shown = screen.counts()  # The tree leaves out types without cells.
        if differing := {n: (shown.get(n), count) for n, count in expected.items() if shown.get(n, 0) != count}:
            print("Shown and expected:", differing)
        wrong += bool(differing)
    quarters = [max(memory[edits * part // 4 : edits * (part + 1) // 4]) for part in range(4)]
    print("Server memory in each quarter of the edits, GB:", ", ".join(f"{peak:.2f}" for peak in quarters))
    right = report(f"Tabs of {len(screens)} with other labels than their own {edits} edits give", wrong, at_most=0)
    return report("Memory, last quarter over second", quarters[3] / quarters[1], at_most=1.1) and right


@click.command()
@click.option("--cells", default=100_000)
@click.option("--tabs", default=0, help="Edit in this many tabs at once, and time nothing.")
@click.option("--edits", default=200, type=click.IntRange(4), help="For each tab.")
@click.option("--method", "methods", multiple=True, default=("pooled", "paper"))
@click.option("--map/--no-map", "with_map", default=True, help="Whether the file brings its neighbours and UMAP.")
@click.option("--export/--no-export", "exporting", default=True, help="The peak of memory includes it.")
def main(cells: int, methods: tuple[str, ...], tabs: int, edits: int, with_map: bool, exporting: bool) -> None:
    data = grown(cells, with_map=with_map)
    print(f"{cells:,} cells; {machine()}")
    with (
        tempfile.TemporaryDirectory() as home,
        running_app(environment={"ROSHI_HOME": home}, data=data) as (url, server),
        sync_playwright() as playwright,
        measured(server.pid) as run,
    ):
        browser = launch(playwright)
        screens = [open_tab(browser, url) for _ in range(tabs or 1)]
        if tabs:
            met = [edit_at_once(screens, edits, data, server.pid)]
        else:
            met = [time_edits(screens[0], method, cells) for method in methods]
        print(f"The server's peak so far: {run.peak_bytes / GB:.2f} GB")
        if exporting and not tabs:
            export(screens[0].page, run)
    met.append(report("Peak memory of the server, GB", run.peak_bytes / GB, at_most=4.9))
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
