def pytest_addoption(parser):
    parser.addoption("--rewrite", action="store_true", help="make the files in tests/promises say what is so now")
