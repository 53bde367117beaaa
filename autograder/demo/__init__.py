"""A synthetic class for the bundled `td` assignment, as Moodle would hand it to its teacher."""
