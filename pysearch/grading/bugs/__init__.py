"""Naming the mistake behind a solution's failures."""
