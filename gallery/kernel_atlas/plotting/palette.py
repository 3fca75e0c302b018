"""The colours that figures and the playground share."""

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
INK, GREY, BAND = "#1a1a1a", "#6b6b6b", "#d4d4d4"
