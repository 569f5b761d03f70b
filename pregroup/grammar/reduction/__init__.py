"""Reduction: typed words enter, and a `Diagram` leaves, with the cups that reduce them to a goal.

Types, the order on atoms and the reducer are the free pregroup itself, and know no language.
"""
