"""`asc detect`: what is observed of a runner, beside what its adapter declares."""
