"""A homework course on temporal-difference learning, and the framework that grades it."""
