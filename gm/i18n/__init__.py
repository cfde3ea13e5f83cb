"""Sentences that each device reads in its own language."""
