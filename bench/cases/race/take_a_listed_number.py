"""Take a number of stones from a list of a hundred."""


class Menu:
    def __init__(self, count):
        self.takes = sorted({i * i * 37 % 997 + 2 for i in range(count)})

    def allowed(self, stones):
        return (take for take in self.takes if take <= stones)


menu = Menu(100)


def moves(stones):
    return map(lambda take: stones - take, menu.allowed(stones))
