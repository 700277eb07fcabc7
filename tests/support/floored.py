"""Faults under a floor of their timeout, which must hide none of them."""

from faults import deadlines, ending, reading
from faults.sound.traits import Floor


class _Floored(Floor):
    option_names = ("floor",)


class NeverClearsItsTimer(_Floored, deadlines.NeverClearsItsTimer):
    pass


class KillsOnlyTheShell(_Floored, ending.KillsOnlyTheShell):
    pass


class WaitsForTheEndOfOutput(_Floored, reading.WaitsForTheEndOfOutput):
    pass
