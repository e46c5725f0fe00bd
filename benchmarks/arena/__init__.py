"""Seeded tournaments between the robots and scripted players."""
