"""Rendered tables of wooden tiles, for a first try. `labels.json` holds their right answers."""
