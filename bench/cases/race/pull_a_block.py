"""Jenga. Pull a block from a full layer, or the outer one from a layer of two, and lay it on top."""


def moves(full, pairs, on_top):
    layer, on_top = divmod(on_top + 1, 3)
    result = []
    if full > 0:
        result += [(full - 1 + layer, pairs, on_top), (full - 1 + layer, pairs + 1, on_top)]
    if pairs > 0:
        result += [(full + layer, pairs - 1, on_top)]
    return result
