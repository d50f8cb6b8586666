"""One folder for each screen: its routes, templates, scripts and translations."""
