"""The libraries that drive the header's pins."""
