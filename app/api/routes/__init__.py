"""The endpoints, one module for each feature. They hold no logic."""
