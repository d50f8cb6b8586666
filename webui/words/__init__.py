"""Sentences in three languages, and problems put into words."""
