"""The shared slips of the one-step update, fitted to rules that have another target."""

import copy
from collections.abc import Callable, Iterable
from typing import Any

from autograder.authoring import Form, Slip

from ...common import reading
from ...common.step_slips import assignment_slips, error_slips
from ...common.target_slips import discount_slips
from ...common.update_rule import backup_rule

Parts = dict[str, Any]


def changed(slip: Slip, **attributes: Any) -> Slip:
    slip = copy.copy(slip)
    vars(slip).update(attributes)
    return slip


def picked(slips: Iterable[Slip], *ids: str) -> list[Slip]:
    by_id = {slip.id: slip for slip in slips}
    return [by_id[id_] for id_ in ids]


def discount_of(parts: Parts, alpha: float, gamma: float) -> float:
    return parts["discount"](alpha, gamma) if "discount" in parts else gamma


def gamma_slips(after: str, with_alpha: bool) -> list[Slip]:
    """Those that replace `discount` by another number."""
    ids = ["no-discount", "fixed-discount", "zero-gamma-replaced", "discount-complemented"]
    ids += ["alpha-gamma-swapped", "alpha-as-discount"] if with_alpha else []
    return picked(discount_slips("V(s)", after), *ids)


def mover(parts: Parts, alpha: float, gamma: float) -> Callable[[float, float], float]:
    """(old value, target) -> new value"""
    backup = backup_rule(parts, alpha, gamma)
    return lambda old, target: backup(old, target, 0.0, False)


def moving_slips() -> list[Slip]:
    """Those in moving a value towards its target, which is done alike at every step."""

    def fits(form: Form) -> bool:
        return form.keys() in ({"step"}, {"blend", "final_blend"})

    return [
        changed(
            slip,
            forms=forms,
            message=slip.message.replace("TD error", "error"),
            reread=slip.reread.replace(reading.TD_ERROR, reading.STEP_SIZE),
        )
        for slip in (*error_slips("V(s)", "V(s′)"), *assignment_slips("V(s)"))
        if (forms := list(filter(fits, slip.forms))) and slip.id != "step-size-on-part"
    ]


def alike_at_every_step(slips: Iterable[Slip]) -> list[Slip]:
    """Without the forms that spare the last step, unless a slip has no others."""
    return [
        changed(
            slip,
            forms=[f for f in slip.forms if f.keys() not in ({"target"}, {"blend"})] or slip.forms,
        )
        for slip in slips
    ]
