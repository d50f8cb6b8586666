"""Hints, tasks, and what a child keeps from them and from games."""
