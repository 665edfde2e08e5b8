from roshi_ui.screens.compare.screen import show_compare
from roshi_ui.state.session import current_workspace

show_compare(current_workspace())
