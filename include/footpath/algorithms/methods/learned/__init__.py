"""`learned`: each view's possible parents, weighed by habits that EM finds in the traffic."""

from footpath.algorithms.methods.learned.edges import by_habits
from footpath.algorithms.methods.learned.habits import learn

__all__ = ["by_habits", "learn"]
