"""The Flask app, its guards and its readers, and the ports that it is served on."""
