"""Dependency trees, and the ways to get one."""
