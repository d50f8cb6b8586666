"""A game between one child and the computer, on screen or with real tiles."""
