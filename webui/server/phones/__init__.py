"""Lets paired phones in over HTTPS, and nobody else."""
