"""What holds for every request: access, limits, language, failures and streams."""
