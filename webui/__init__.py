"""The page, the `rummy` command, storage and every sentence."""
