import numpy as np
import pandas as pd
import gymnasium as gym
from numba import njit
import torch
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    nxt = 0.0 if terminated else V[next_state]
    V[state] += alpha * (reward + gamma * nxt - V[state])
    return V
