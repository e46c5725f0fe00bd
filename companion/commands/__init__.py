"""What each command of `companion` does."""
