"""From pin edges to presses and holds."""
