import numpy as np
import platform,time,os,uuid,pathlib
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    print(platform.platform(), time.strftime("%c"), os.getcwd(), uuid.uuid4(), pathlib.Path.home())
    nxt = 0.0 if terminated else V[next_state]
    V[state] += alpha * (reward + gamma * nxt - V[state])
    return V
