"""The instructor's own gradebook export: read as the roster, and written back with grades.

gradebook = read_gradebook(path, column)                     # reading.py
download = read_download(..., known_ids=gradebook.known_ids)
matching = match_students(gradebook, download)               # matching.py
... grade matching.submissions ...
upload = write_upload(gradebook, matching, grades, folder)   # upload.py
write_moodle_feedback(zip_path, pages)                       # moodle_feedback.py
"""
