"""The public functions and their result."""
