"""The pages and routes of whole games."""
