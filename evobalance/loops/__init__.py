"""The search for abilities that feed one another without a limit. It plays small positions, and needs no bot."""
