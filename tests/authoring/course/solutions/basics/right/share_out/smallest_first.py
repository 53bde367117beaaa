def share_out(total, people):
    return [(total + person) // people for person in range(people)]
