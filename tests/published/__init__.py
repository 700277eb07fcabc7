"""What the project publishes of real runners: reports/, docs/runners/ and the README's table."""
