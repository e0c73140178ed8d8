"""What all routes share: callers, bodies, errors, rate limits, middleware."""
