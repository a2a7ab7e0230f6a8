"""The ``regression-course`` command, which hands the course out and grades it."""
