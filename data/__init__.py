"""Storage. Knows ids, integers and bytes; not cards, not Discord."""
