"""The rules that every session follows, whatever its game: seats, host, pauses, turns and secrets.

Pure. Each command takes a `Session` and returns a `Transition`, or raises a `Refusal`.
"""
