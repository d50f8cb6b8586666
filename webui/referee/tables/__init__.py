"""One table, typed or in a picture: reading it, keeping racks secret, and judging it."""
