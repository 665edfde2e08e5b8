"""The Tuning screen: sweeps, comparison with known labels, and the best thresholds."""
