"""Watches a table. One module for each stage, and `watcher`, which joins them."""
