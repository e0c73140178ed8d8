"""Custom decks: reading them from files, keeping them, and handing them to sessions."""
