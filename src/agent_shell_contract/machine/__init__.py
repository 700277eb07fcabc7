"""What the machine has room for, and how fair a chance it gives a runner."""
