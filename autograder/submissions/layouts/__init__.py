"""One module for each way in which a class's work arrives."""
