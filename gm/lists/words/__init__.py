"""Word lists: cards, how rows become cards, the export, and the words that ship with Meneur."""
