"""From candidates to sets, and how sure."""
