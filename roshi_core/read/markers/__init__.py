"""Marker files in the forms that people have them."""
