"""Expression matrices: their formats, which one to use, and the scale of its values."""
