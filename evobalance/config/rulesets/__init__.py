"""From documents and changes to checked rules, and back."""
