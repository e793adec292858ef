"""The stock rules data, armory and bestiary: a TOML file for each section of a scenario."""
