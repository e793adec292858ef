"""`python -m affray`."""

import sys

from affray._cli import main

if __name__ == "__main__":
    sys.exit(main())
