"""The box on virtual hardware, played in a browser."""
