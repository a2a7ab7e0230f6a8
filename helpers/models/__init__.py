"""A file for each method. Import their functions from ``helpers`` itself."""
