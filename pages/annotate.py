from roshi_ui.annotate.screen import show_annotate
from roshi_ui.shell import start_screen

show_annotate(start_screen())
