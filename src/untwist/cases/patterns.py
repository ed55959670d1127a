"""Which pattern bears which name. Each is seen with the cross down, from one of its four angles.

An *orientation* is the top layer from above, in three rows from the back to the front. Each letter
is the face on which that piece shows the top colour.

*Cycles* are the arrows of the usual diagrams: the piece in each slot must go to the next slot.

A *pair* is the front right slot's corner and edge. It gives the faces on which the corner shows its
down, right and front colours, and then those on which the edge shows its front and right colours.
"""

# fmt: off
PAIRS = {
     1: "FRU UR",  2: "RUF FU",  3: "FRU LU",  4: "RUF UB",  5: "FRU UB",  6: "RUF LU",
     7: "FRU UL",  8: "RUF BU",  9: "FRU BU", 10: "RUF UL", 11: "FRU RU", 12: "RUF UF",
    13: "FRU FU", 14: "RUF UR", 15: "FRU UF", 16: "RUF RU", 17: "UFR UR", 18: "UFR FU",
    19: "UFR UB", 20: "UFR LU", 21: "UFR UL", 22: "UFR BU", 23: "UFR UF", 24: "UFR RU",
    25: "DRF UR", 26: "DRF RU", 27: "FDR UR", 28: "RFD RU", 29: "FDR RU", 30: "RFD UR",
    31: "UFR RF", 32: "UFR FR", 33: "FRU FR", 34: "RUF FR", 35: "FRU RF", 36: "RUF RF",
    37: "DRF RF", 38: "FDR FR", 39: "RFD FR", 40: "FDR RF", 41: "RFD RF",
}

ORIENTATIONS = {
     1: "LBR LUR LFR",  2: "BBB LUR LFR",  3: "UBR LUR LFF",  4: "LBU LUR FFR",
     5: "BBR LUU LUU",  6: "LUU LUU FFR",  7: "BUR UUR UFF",  8: "UBB UUR FUR",
     9: "LUB UUR FFU", 10: "BBU UUR LUF", 11: "BBR LUU UUF", 12: "UUB LUU FFR",
    13: "BBR UUU UFF", 14: "LBB UUU FFU", 15: "UBR UUU LFF", 16: "LBU UUU FFR",
    17: "UBR LUR FFU", 18: "LBU LUR LFU", 19: "BBU LUR FFU", 20: "UBU LUR UFU",
    21: "LUR UUU LUR", 22: "LUB UUU LUF", 23: "UUU UUU FUF", 24: "BUU UUU FUU",
    25: "LUU UUU UUF", 26: "LUU UUU FUR", 27: "BUR UUU UUF", 28: "UUU UUR UFU",
    29: "UBU UUR LUR", 30: "UUB LUU UFF", 31: "BUU LUU FFU", 32: "BBU LUU FUU",
    33: "BBU UUU FFU", 34: "BUU LUR FUU", 35: "UBR LUU FUU", 36: "UUB LUU LFU",
    37: "UUR UUR FFU", 38: "BUU UUR UFR", 39: "LBU UUU UFF", 40: "UBB UUU LFU",
    41: "BUB UUR UFU", 42: "UBU UUR FUF", 43: "UUU UUR FFF", 44: "UUR UUR UFR",
    45: "LBU UUU LFU", 46: "UUR LUR UUR", 47: "BUR LUU FFR", 48: "LUB UUR LFF",
    49: "LUB LUU LFF", 50: "LBB LUU LUF", 51: "BBR UUU FFR", 52: "LUB LUR LUF",
    53: "LBR LUU LUR", 54: "LUR LUU LFR", 55: "BBB UUU FFF", 56: "LBR UUU LFR",
    57: "UUU LUR UUU",
}
# fmt: on

CYCLES = {
    "Aa": "UFR UBL URB",
    "Ab": "UFR URB UBL",
    "E": "UFR URB, UBL ULF",
    "F": "UFR URB, UF UB",
    "Ga": "UFR URB, UF UR UL UB",
    "Gb": "UFR URB, UF UB UL UR",
    "Gc": "UFR URB UBL, UR UL UB",
    "Gd": "UFR URB, UF UL UR UB",
    "H": "UF UB, UR UL",
    "Ja": "UFR URB, UR UB",
    "Jb": "UFR URB, UF UR",
    "Na": "URB ULF, UR UL",
    "Nb": "UFR UBL, UR UL",
    "Ra": "UFR URB, UB UL",
    "Rb": "URB UBL, UF UR",
    "T": "UFR URB, UR UL",
    "Ua": "UF UR UL",
    "Ub": "UF UL UR",
    "V": "UFR UBL, UR UB",
    "Y": "UFR UBL, UB UL",
    "Z": "UF UL, UR UB",
}

#: Roux's corners, by family: an orientation, and then the two corners that must change places.
CORNER_FAMILIES = {
    ("O", "UUU UUU UUU"): {
        "Adjacent": "UBL ULF",
        "Diagonal": "UFR UBL",
    },
    ("H", "BUB UUU FUF"): {
        "Columns": "",
        "Rows": "UFR UBL",
        "Column": "UBL ULF",
        "Row": "UFR ULF",
    },
    ("Pi", "BUB UUU LUR"): {
        "Right Bar": "",
        "Backslash": "UFR URB",
        "X": "UFR ULF",
        "Forward Slash": "UBL ULF",
        "Columns": "URB UBL",
        "Left Bar": "UFR UBL",
    },
    ("U", "BUB UUU UUU"): {
        "Forward Slash": "UFR URB",
        "Backslash": "UBL ULF",
        "Front Row": "",
        "Rows": "URB UBL",
        "X": "UFR ULF",
        "Back Row": "UFR UBL",
    },
    ("T", "BUU UUU FUU"): {
        "Left Bar": "UFR ULF",
        "Right Bar": "URB UBL",
        "Rows": "",
        "Front Row": "UBL ULF",
        "Back Row": "UFR URB",
        "Columns": "UFR UBL",
    },
    ("Sune", "BUR UUU LUU"): {
        "Left Bar": "",
        "X": "UBL ULF",
        "Forward Slash": "URB UBL",
        "Columns": "UFR URB",
        "Right Bar": "UFR UBL",
        "Backslash": "UFR ULF",
    },
    ("Antisune", "LUB UUU FUU"): {
        "Right Bar": "",
        "Columns": "UFR ULF",
        "Backslash": "UBL ULF",
        "X": "URB UBL",
        "Forward Slash": "UFR URB",
        "Left Bar": "UFR UBL",
    },
    ("L", "BUU UUU UUR"): {
        "Mirror": "UFR URB",
        "Inverse": "URB UBL",
        "Pure": "",
        "Front Commutator": "UBL ULF",
        "Diagonal": "UFR UBL",
        "Back Commutator": "UFR ULF",
    },
}
