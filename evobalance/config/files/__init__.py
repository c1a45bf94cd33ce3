"""Text and TOML, as people save and type them."""
