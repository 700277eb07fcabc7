"""`asc try`: one command of the user's on a runner, and what is shown and written of it."""
