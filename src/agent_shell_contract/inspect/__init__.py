"""`asc inspect`: a product's tools and raw answers, for writing its profile."""
