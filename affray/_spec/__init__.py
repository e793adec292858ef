"""The typed parts of a scenario, and how their values are read. `affray.spec` makes them public."""
