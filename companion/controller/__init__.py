"""Intents in, one view out. Nothing here does I/O: time and chance are passed in."""
