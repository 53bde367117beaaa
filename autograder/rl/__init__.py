"""Reinforcement-learning tasks, drivers, judges and pictures, for courses to import.

The engine never imports this package. A handout carries only those of its modules that the
assignment uses, so this file imports none of them.
"""
