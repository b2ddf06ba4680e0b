"""What a gang can press, and what would come of it."""
