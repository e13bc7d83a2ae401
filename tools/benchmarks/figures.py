"""How figures are worked out and printed."""

from statistics import quantiles


def report(figure, value, note=""):
    print(f"{figure:58} {value:>12}  {note}", flush=True)


def ms(seconds):
    return f"{seconds * 1000:.2f} ms"


def p99(waits):
    return quantiles(waits, n=100, method="inclusive")[-1]
