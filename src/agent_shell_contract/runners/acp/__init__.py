"""The terminal methods of the Agent Client Protocol."""
