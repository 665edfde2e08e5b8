from roshi_ui.map import by_label, show_map
from roshi_ui.shell import start_screen

workspace = start_screen()
show_map(workspace, by_label(workspace.annotation), key="map", height=600)
