"""The page that learns a family's own tiles."""
