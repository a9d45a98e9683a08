"""Backups, restoring them, and moving one home into another."""
