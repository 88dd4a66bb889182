"""What several pages use: the sidebar, with the world editor and the agent, and sharing."""
