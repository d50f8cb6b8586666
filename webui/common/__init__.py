"""What every page shares: the frame, the styles and the browser modules."""
