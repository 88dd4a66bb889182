"""What serves every page: the world editor, the agent's options, exports and sharing."""
