"""What may be wrong with a card beyond its average. All but loops are read from sums."""
