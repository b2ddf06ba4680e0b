"""Guided tables for someone who is new."""
