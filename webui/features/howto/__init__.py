"""The rules on one illustrated page."""
