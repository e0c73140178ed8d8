# Generated from openapi/openapi.json by scripts/client. Do not edit.
"""A module of types for each game."""
