"""Many battles at once, and the questions that they answer.

simulation, sweeps, weighing, balancing -> hiring -> crews, processes, cluster -> jobs -> chunks
simulation, sweeps -> journal -> csv_file, parquet_file -> columns
report -> plots, accounts
"""
