"""Running the networks: find, crop, classify."""
