"""What a captain can press."""
