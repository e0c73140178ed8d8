"""What any stored, changing, watchable thing needs: a cache, a queue, retries and uptime.

It knows no feature. Sessions and tournaments are both built on it.
"""
