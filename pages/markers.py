from roshi_ui.shell import start_screen

start_screen()
