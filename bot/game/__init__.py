"""The games themselves. Pure: no I/O, clock or async."""
