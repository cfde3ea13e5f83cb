"""The pages and the JSON routes that all games share: a blueprint a subject."""
