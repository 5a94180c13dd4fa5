"""State to Discord messages, and presses back to handlers."""
