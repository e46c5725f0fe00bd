"""How each kind of panel turns gestures into intents."""
