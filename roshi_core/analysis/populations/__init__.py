"""One way to find, describe and name a group of cells."""
