"""The read-only page for phones and a TV."""
