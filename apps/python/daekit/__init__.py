"""Validate, repair, load, pose and convert COLLADA files."""
