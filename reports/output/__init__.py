"""From a report to a page, a folder of files, a terminal or JSON."""
