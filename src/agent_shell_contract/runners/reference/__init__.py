"""Two correct runners of opposite architectures, which show that the fixtures are fair."""
