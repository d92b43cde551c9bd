"""The benchmark: `python3 -m bench --help`."""
