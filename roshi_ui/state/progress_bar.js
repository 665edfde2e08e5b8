// A job's bar. It follows the job by itself, and runs the app again when the job has ended.

const PAUSE_MS = 400;

export default ({ data, parentElement, setTriggerValue }) => {
  const bar = parentElement.querySelector("progress");
  const step = parentElement.querySelector("span");
  const show = (status) => ([bar.value, step.textContent] = [status.share, status.step]);
  const turn = (bar.turn = Symbol()); // Each run of the app calls this again, and only the latest call goes on.

  async function follow() {
    const status = await fetch(data.address)
      .then((answer) => answer.json())
      .catch(() => null);
    if (bar.turn !== turn || !parentElement.isConnected) return;
    if (status?.running) show(status);
    // A new run would cut short one that is handling a click.
    const ended = status && !status.running && document.querySelector('[data-test-script-state="notRunning"]');
    if (ended) setTriggerValue("ended", Date.now());
    setTimeout(follow, ended ? 5 * PAUSE_MS : PAUSE_MS);
  }

  show(data);
  follow();
};
