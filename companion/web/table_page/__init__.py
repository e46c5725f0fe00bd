"""The page for phones and a TV."""
