"""Referees whole games: turns, disputes, history and their storage."""
