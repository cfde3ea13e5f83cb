"""One game in progress, with no I/O."""
