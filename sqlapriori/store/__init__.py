"""Store a run's results, and read them back."""
