"""Names as numbers. Trait names are data of the rules, so compiled code can compare only their hashes."""

_MULTIPLIER = 1_000_003
_LOW_BITS = (1 << 42) - 1  # the product must fit 63 bits
_LEAST_HASH = 1 << 42  # so that no hash is taken for an index


def hash_of(name: str) -> int:
    """`Fat Tissue`, `fat-tissue` and `fat_tissue` have one hash. Numba compiles this too."""
    total = 0
    for place in range(len(name)):
        code = code_point(name, place)
        if code == ord(" ") or code == ord("-"):
            code = ord("_")
        elif ord("A") <= code <= ord("Z"):
            code += ord("a") - ord("A")
        total = (total + code) * _MULTIPLIER & _LOW_BITS
    return _LEAST_HASH + total


def code_point(text: str, place: int) -> int:
    return ord(text[place])
