"""Reading a result's tables: where things stand, before that is put into words."""
