"""Stage 6: a verdict in words.

reasons  why a value is odd, and where
display  shows untrusted text so that it stays text
"""
