from roshi_ui.screens.tune.best import show_best_thresholds
from roshi_ui.screens.tune.comparison import show_comparison
from roshi_ui.screens.tune.state import tune_view
from roshi_ui.screens.tune.sweeps import show_sweeps
from roshi_ui.state.session import current_workspace
from roshi_ui.widgets.tabs import show_tabs

TABS = {"Thresholds": show_sweeps, "Known labels": show_comparison, "Best thresholds": show_best_thresholds}

workspace = current_workspace()
show_tabs("tune-tab", TABS, workspace, tune_view(workspace))
