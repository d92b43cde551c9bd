"""Left's toads go right and Right's frogs go left: one step to a gap, or a hop over one enemy into a gap."""


def left(s: str):
    res = []
    for i in range(len(s)):
        if s[i : i + 2] == "T_":
            res.append(s[:i] + "_T" + s[i + 2 :])
        elif s[i : i + 3] == "TF_":
            res.append(s[:i] + "_FT" + s[i + 3 :])
    return res


def right(s: str):
    res = []
    for i in range(len(s)):
        if s.startswith("_F", i):
            res.append(s[:i] + "F_" + s[i + 2 :])
        elif s.startswith("_TF", i):
            res.append(s[:i] + "FT_" + s[i + 3 :])
    return res
