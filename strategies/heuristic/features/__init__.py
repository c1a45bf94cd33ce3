"""What a bot reads off the table: the inputs of its policy."""
