"""Label data like earlier work, a labelled dataset or a table of mean profiles."""
