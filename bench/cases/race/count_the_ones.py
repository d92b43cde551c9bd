"""Take as many stones as the heap has ones in binary, or zeros, or a Fibonacci number below a hundred."""

FIBONACCI = [1, 2]
while FIBONACCI[-1] + FIBONACCI[-2] < 100:
    FIBONACCI.append(FIBONACCI[-1] + FIBONACCI[-2])


def moves(n):
    bits = bin(n)[2:]
    options = {bits.count("1"), bits.count("0"), *FIBONACCI}
    return [n - k for k in options if 0 < k <= n]
