"""Samples in, utterances out: the echo, who is speaking, and when they began."""
