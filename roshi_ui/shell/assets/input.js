// What holds for the mouse and keyboard on every screen.

// Buttons that step, and are meant to be clicked in quick succession.
const STEPPERS = `.st-key-undo, .st-key-redo, [class*="st-key-next"], [class*="st-key-previous"],
  [data-testid="stNumberInput"], .map`;

// By the second click of a double click, another button may have moved under the pointer.
function dropSecondClick(event) {
  const button = event.composedPath().find((node) => node.tagName === "BUTTON");
  if (event.detail > 1 && button && !button.closest(STEPPERS)) {
    event.preventDefault();
    event.stopPropagation();
  }
}

// A select box forgets what was typed unless Enter follows. Take the option that is exactly that text.
function keepTypedChoice(event) {
  const box = document.activeElement;
  const list = box?.role === "combobox" && document.getElementById(box.getAttribute("aria-controls"));
  if (!list || !box.value.trim()) return;
  if (event.type === "keydown" ? event.key !== "Tab" : box.parentElement.contains(event.target)) return;
  if (list.parentElement.contains(event.target)) return;
  const typed = box.value.trim().toLowerCase();
  const options = [...list.querySelectorAll('[role="option"]')];
  const named = (text) => options.find((option) => option.textContent.trim().toLowerCase() === text);
  const option = named(typed) ?? named(`add: ${typed}`);
  if (option?.ariaSelected !== "true") option?.click();
}

// While a threshold is dragged, the line under the sliders says what would follow.
function foretell([{ target }]) {
  const line = document.querySelector(".effect");
  for (const [slider, steps] of Object.entries(JSON.parse(line?.dataset.steps ?? "{}"))) {
    if (target.closest(`.st-key-${slider}`)) line.textContent = steps[target.ariaValueText] ?? line.textContent;
  }
}

if (!window.roshiInput) {
  window.roshiInput = true;
  addEventListener("click", dropSecondClick, true);
  for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, keepTypedChoice, true);
  new MutationObserver(foretell).observe(document.body, { subtree: true, attributeFilter: ["aria-valuetext"] });
}
