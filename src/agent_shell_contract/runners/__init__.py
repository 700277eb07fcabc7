"""One module for each built-in adapter. Only a worker imports them."""
