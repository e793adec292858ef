"""affray's speed beside its peers. From the source folder: python -m benchmarks --help"""
