"""What makes the mathematics quick and exact, and what judges how a run ended."""
