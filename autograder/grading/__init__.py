"""Grade a class, from a download to an output folder.

    summary = grade_class(Options(assignment, submissions, out))     # pipeline.py

One submission alone, with no output folder:

    job = Job.of(assignment, suite, hidden=[...])                    # job.py
    with job.grader() as grade:
        results = grade(job.unpack(submission))
"""
