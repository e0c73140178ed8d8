"""Sessions: opening, joining, playing and following them.

`service` has the use cases, which change a session only through `writing`. The rules that they
apply are in `app.referee`.
"""
