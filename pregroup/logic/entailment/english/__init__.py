"""Tables of what words imply."""
