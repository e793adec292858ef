"""The compiled kernels. Private: use them through `affray`."""
