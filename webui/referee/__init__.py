"""What the product does, for the pages and the command alike. Knows nothing of Flask."""
