"""Put a tower on another that is as tall, or has the same colour on top."""


def start(count, colours):
    return tuple(sorted((1, i % colours) for i in range(count)))


def moves(towers):
    found = set()
    for i, (height, colour) in enumerate(towers):
        for j, (other, its_colour) in enumerate(towers):
            if i != j and (height == other or colour == its_colour):
                rest = [tower for k, tower in enumerate(towers) if k not in (i, j)]
                found.add(tuple(sorted(rest + [(height + other, colour)])))
    return found
