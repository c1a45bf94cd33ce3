"""Cards to copy from. This folder is installed as a package, so that the studio can offer them."""
