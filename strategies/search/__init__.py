"""Trying the policy's best moves out in guessed futures."""
