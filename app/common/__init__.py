"""Small tools that any feature may use. They know nothing of sessions, HTTP or the database."""
