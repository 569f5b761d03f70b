"""The recipe of the English parser that ships with the package."""
