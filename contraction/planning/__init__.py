"""From networks to plans, and from many networks to one tape and its schedule."""
