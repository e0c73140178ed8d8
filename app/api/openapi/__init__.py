"""Builds the OpenAPI file."""
