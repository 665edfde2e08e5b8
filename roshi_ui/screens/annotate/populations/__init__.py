"""The one place to name cells: the list of populations, and a card for one of them or for the selection."""
