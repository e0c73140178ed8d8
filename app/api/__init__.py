"""The HTTP and WebSocket API.

`routes/` has the endpoints: each parses a request, calls a feature and renders the answer. `http/`
has what they share, `live/` the ways of waiting for changes, and `openapi/` the OpenAPI file.
"""
