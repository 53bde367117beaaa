import numpy as np
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    nxt = 0.0 if terminated else V[next_state]
    V[state] += alpha * (reward + gamma * nxt - V[state])
    return V
import unittest
class X(unittest.TestCase):
    def test(self): pass
unittest.main()
import argparse
a=argparse.ArgumentParser(); a.add_argument("x"); a.parse_args()
