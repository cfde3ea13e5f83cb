"""Class lists: what a cell says of a pupil, and which rows and columns hold the pupils."""
