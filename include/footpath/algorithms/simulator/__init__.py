"""The agent simulator of Smart Miner (Bayir et al., WWW 2009, section 4)."""

from footpath.algorithms.simulator.agents import Behaviour, simulate
from footpath.algorithms.simulator.graphs import Topology, topology

__all__ = ["Behaviour", "Topology", "simulate", "topology"]
