"""Seeded tournaments between the robots, scripts and a tree search."""
