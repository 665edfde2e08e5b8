"""The Unexpected types screen."""
