"""The rules: state + event -> state. Standard library only; no clock, audio or files."""
