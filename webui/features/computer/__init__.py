"""The desktop shortcut, and stopping the referee from its page."""
