"""The buzzer, and what gives it a pitch."""
