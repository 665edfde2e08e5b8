from pathlib import Path

from tests.browser.driver import running_app, settle

# A busy browser reads the server's messages late, and then many at once. This decides when.
BACKLOG = """
const listen = WebSocket.prototype.addEventListener;
window.backlog = null;
WebSocket.prototype.addEventListener = function (kind, handle, ...more) {
  const later = (event) => {
    window.lastMessage = Date.now();
    window.backlog ? window.backlog.push(() => handle(event)) : handle(event);
  };
  listen.call(this, kind, kind === "message" ? later : handle, ...more);
};
"""
UNTIL_IDLE = "() => new Promise((resolve) => setTimeout(() => requestIdleCallback(resolve), 1200))"
"""Long enough for a timer on the page to start a run, and then until the browser has drawn what it has read."""


def answer_to(page, control):
    """Click, and give the number of messages with which the server answers, which stay unread."""
    before = page.evaluate("backlog.length")
    control.click()
    page.wait_for_function("old => backlog.length > old + 20 && Date.now() > lastMessage + 600", arg=before)
    return page.evaluate("backlog.length") - before


def test_a_busy_browser_keeps_its_page_when_screens_change_while_a_job_runs(open_page, tmp_path):
    end = tmp_path / "end"
    with running_app(Path(__file__).with_name("endless_job_app.py"), {"END_OF_JOB": str(end)}) as (url, _):
        page, errors = open_page("copy_number", url=url, script=BACKLOG), []
        page.on("console", lambda message: errors.append(message.text) if "delta path" in message.text else None)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 3})
        page.evaluate("backlog = []")
        links = page.locator(".st-key-roshi-title").get_by_role("link")
        start = page.get_by_role("button", name="Run the check")
        away, back = (links.filter(has_text=title) for title in ("Immune classifier", "Copy number"))
        for count in [answer_to(page, control) for control in (start, away, back)][:2]:
            page.evaluate("count => backlog.splice(0, count).forEach((read) => read())", count)
            page.evaluate(UNTIL_IDLE)
        page.evaluate("backlog.splice(0).forEach((read) => read()); backlog = null")
        settle(page)
        assert not errors

        shown = page.get_by_text("Step **").inner_text()
        page.get_by_text(shown, exact=True).wait_for(state="detached")
        assert page.get_by_role("progressbar").is_visible()
        end.touch()
        page.get_by_text("The job has ended").wait_for()


def test_a_click_on_another_screen_just_after_a_job_was_started_leads_there(open_page, tmp_path):
    environment = {"END_OF_JOB": str(tmp_path / "end"), "WAIT_FOR_JOB": "4"}
    with running_app(Path(__file__).with_name("endless_job_app.py"), environment) as (url, _):
        page = open_page("copy_number", url=url)
        page.get_by_role("button", name="Run the check").click()
        page.wait_for_timeout(1500)
        page.get_by_test_id("stTopNavLink").filter(has_text="Publish", visible=True).click()
        settle(page)
        assert page.title() == "Figures · Roshi"
