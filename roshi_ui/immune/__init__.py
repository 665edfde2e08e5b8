"""The Immune classifier screen."""
