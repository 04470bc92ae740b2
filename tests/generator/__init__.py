"""Random well-typed programs, and the checks on them. README.md says how they are made."""
