"""Cell types and their markers: the tree, marker files and the built-in panels."""
