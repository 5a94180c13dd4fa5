"""Use cases: each member action as one durable step. No Discord."""
