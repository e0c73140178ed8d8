"""`factory` makes the routes that every game has. The other modules add a game's own."""
