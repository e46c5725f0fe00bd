"""Draws a `View` at 128×64. `drawing` gives each question its screen, and `sheet` their parts."""
