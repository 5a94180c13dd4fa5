"""Pictures: the deck of emojis, and the charts drawn on request."""
