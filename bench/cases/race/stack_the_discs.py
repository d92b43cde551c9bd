"""Drop a disc into a column, but never beside one of your own."""


class Board:
    def __init__(self, columns, height):
        self.columns = [list(column) for column in columns]
        self.height = height

    def colour_at(self, x, y):
        if 0 <= x < len(self.columns) and 0 <= y < len(self.columns[x]):
            return self.columns[x][y]
        return None

    def allows(self, x, colour):
        y = len(self.columns[x])
        return y < self.height and colour not in (self.colour_at(x - 1, y), self.colour_at(x + 1, y))

    def frozen(self):
        return tuple(map(tuple, self.columns))


def start(height, width):
    return ((),) * width, height, 0


def moves(columns, height, colour):
    board = Board(columns, height)
    for x in range(len(columns)):
        if board.allows(x, colour):
            board.columns[x].append(colour)
            yield board.frozen(), height, 1 - colour
            board.columns[x].pop()
