"""The small networks that judge moves and positions: their rows, and the sums made of them."""
