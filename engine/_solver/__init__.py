"""The search for the move that plays the most tiles."""
