def share_out(total, people):
    """A list of ints, one a person, that add up to `total` and are at most 1 apart. Any order."""
    ### BEGIN SOLUTION
    each, left = divmod(total, people)
    return [each + 1] * left + [each] * (people - left)
    ### END SOLUTION
