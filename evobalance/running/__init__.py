"""Gets blocks of games played."""
