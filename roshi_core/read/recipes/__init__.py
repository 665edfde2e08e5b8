"""Recipe files, their migrations, and fitting a recipe to a dataset."""
