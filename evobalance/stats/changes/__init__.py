"""What differs between arms."""
