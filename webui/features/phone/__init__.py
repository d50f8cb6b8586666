"""The page that pairs a phone."""
