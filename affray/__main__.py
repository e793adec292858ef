"""`python -m affray`."""

import sys

from affray._cli import program

if __name__ == "__main__":
    sys.exit(program())
