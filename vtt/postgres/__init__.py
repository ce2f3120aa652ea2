"""Django looks for a database engine in a module named `base`."""
