"""What `grade` writes for people and scripts: tables, pages and the summary."""
