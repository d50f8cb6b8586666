"""Games, their history and their pictures, in one SQLite file."""
