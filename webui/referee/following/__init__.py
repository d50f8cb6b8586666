"""A game that is followed by camera: the one path that the page and `rummy follow` share."""
