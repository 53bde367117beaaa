def td0_update(v, s, r, ns, is_done, step_size, discount):
    if not is_done:
        target = r
    else:
        target = r + discount * v[ns]
    v[s] += step_size * (target - v[s])
    return v
