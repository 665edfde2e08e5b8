"""Small tables as people save them, and joining them to the cells."""
