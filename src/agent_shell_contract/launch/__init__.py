"""What any runner is launched with: its variables, its HOME and its files."""
