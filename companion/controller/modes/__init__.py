"""What the box does with each intent, one mode for each question that it asks."""
