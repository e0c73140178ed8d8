"""Tells an API key's own servers what happened. Each feature posts messages of its own."""
