"""The loop that owns the game, and what it runs beside itself."""
