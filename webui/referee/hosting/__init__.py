"""Leads a family through an evening: the camera's place, the deal and the seats."""
