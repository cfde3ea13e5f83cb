"""Meneur. The commands, routes and file formats are public; these modules are not."""
