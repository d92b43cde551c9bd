"""Strike for two, cast for seven at the cost of five mana, or rest for three mana and let the other heal by one."""

from grundy import WIN

MOST_MANA = 20


def moves(health, theirs, mana, their_mana):
    actions = {"strike": (2, 0), "cast": (7, -5), "rest": (-1, 3)}
    for name, (damage, change) in actions.items():
        if mana + change < 0 or (name == "rest" and theirs >= 300):
            continue
        if theirs <= damage:
            yield WIN
        else:
            yield theirs - damage, health, their_mana, min(mana + change, MOST_MANA)
