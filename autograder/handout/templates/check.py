"""Check your work: `python check.py`, or `python check.py --help` for the options."""

import gc
import os
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.exit("This needs Python 3.10 or later, and you have " + sys.version.split()[0])
    # Starting threads and collecting garbage would take longer than the checks do.
    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ[library + "_NUM_THREADS"] = "1"
    gc.disable()

    # From here on this folder is off the path, as a file called random.py would break NumPy.
    folder = os.path.dirname(os.path.realpath(__file__))  # noqa: PTH120
    if not os.path.isdir(folder + "/autograder"):  # noqa: PTH112
        sys.exit("check.py needs the folder autograder/ beside it. Unpack the whole handout.")
    sys.path.insert(0, folder)
    __import__("autograder")
    sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) != folder]
    try:
        from autograder.home.command import main
    except ModuleNotFoundError as error:
        if error.name != "numpy":
            raise
        sys.exit("This needs NumPy. Install it: python -m pip install numpy")
    gc.freeze()
    gc.enable()
    status = main()
    sys.stderr.flush()
    os._exit(status)  # Taking NumPy apart again would add a tenth to the time.
