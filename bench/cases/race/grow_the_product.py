"""Multiply the number by anything from 2 to 24, without passing the limit."""


def start(limit):
    return 1, limit


def moves(product, limit):
    return [(product * k, limit) for k in range(2, 25) if product * k <= limit]
