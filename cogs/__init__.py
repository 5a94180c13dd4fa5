"""Slash commands and button handlers, loaded by name as extensions."""
