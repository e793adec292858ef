"""Many battles at once, and the questions that they answer.

simulation, sweeps, weights, balance -> crews (threads, processes, a cluster) -> jobs -> chunks
"""
