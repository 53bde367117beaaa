"""What staff decide about a grade: deadlines, extensions, manual marks, and their sum."""
