"""The scoreboard: several reports as one matrix of fixtures by runner."""
