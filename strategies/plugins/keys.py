"""Names as numbers. Trait names are data of the rules, so compiled code can compare only their keys."""

_MULTIPLIER = 1_000_003
_LOW_BITS = (1 << 42) - 1  # the product must fit 63 bits
LEAST_KEY = 1 << 42  # so that no key is taken for an index


def key_of(name: str) -> int:
    """`Fat Tissue`, `fat-tissue` and `fat_tissue` have one key. Numba compiles this too."""
    key = 0
    for place in range(len(name)):
        code = code_point(name, place)
        if code == ord(" ") or code == ord("-"):
            code = ord("_")
        elif ord("A") <= code <= ord("Z"):
            code += ord("a") - ord("A")
        key = (key + code) * _MULTIPLIER & _LOW_BITS
    return LEAST_KEY + key


def code_point(text: str, place: int) -> int:
    return ord(text[place])
