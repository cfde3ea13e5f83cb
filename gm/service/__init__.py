"""What pages, JSON routes and commands all go through: load, check, apply, save, then tell the screens."""
