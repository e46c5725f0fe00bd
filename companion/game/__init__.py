"""The rules, the log of a game, and what anyone may know of it. Nothing here does I/O."""
