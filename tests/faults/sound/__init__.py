"""The runners that faults are built on. Each passes the fixtures that its faults must fail."""
