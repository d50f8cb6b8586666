"""What a household or a request has chosen."""
