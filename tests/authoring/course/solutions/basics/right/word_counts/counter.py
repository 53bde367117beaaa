from collections import Counter


def word_counts(text):
    return Counter(word.lower() for word in reversed(text.split()))
