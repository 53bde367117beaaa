def word_counts(text):
    """A dict of how often each word occurs, in lower case. Any white space parts words.

    >>> word_counts("To be to")
    {'to': 2, 'be': 1}
    """
    # YOUR CODE HERE
    raise NotImplementedError()
