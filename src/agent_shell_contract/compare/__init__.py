"""The scoreboard: several reports as products by symptom, and as fixtures by runner."""
