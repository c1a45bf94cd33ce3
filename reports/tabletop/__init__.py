"""Cards to cut out, and a page for the people who play with them."""
