def constant_alpha_mc(v, steps, a, g):
    table, stack, ret = dict(enumerate(v)), list(steps), 0
    while stack:
        s, r, *_ = stack.pop()
        ret = ret * g + r
        table[s] = (1 - a) * table[s] + a * ret
    print(table)
    return list(table.values())
