"""Figures of diagrams and programs."""
