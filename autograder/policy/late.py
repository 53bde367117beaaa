"""The late policy: the `[late]` table of assignment.toml, and its command-line form."""

import re
from datetime import date, datetime, tzinfo
from typing import Annotated

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    ValidationError,
    model_validator,
)

from ..errors import InputError
from .dates import parse_moment, parse_zone


def _read_percent(value: object) -> float:
    found = re.fullmatch(
        r"(\d+(?:[.,]\d+)?) *(%|percent)? *(?:(?:/|per|a) *day)?", str(value).strip(), re.I
    )
    if not found:
        raise ValueError(f"{value!r} is not a percentage, such as 10%")
    number = float(found[1].replace(",", "."))
    if 0 < number < 1 and not found[2]:
        raise ValueError(f'{value} is ambiguous: write "{number * 100:g}%" or "{number:g}%"')
    return number


def _date_as_text(value: object) -> object:
    """TOML has dates of its own, which mean the same as their text."""
    return value.isoformat() if isinstance(value, date) else value


# Written with its sign, so that a 0.5 is not taken for an ambiguous fraction when it is read again.
_Percent = Annotated[
    float, BeforeValidator(_read_percent), Field(le=100), PlainSerializer(lambda rate: f"{rate}%")
]


class LatePolicy(BaseModel):
    """When work is due and what lateness costs. `LatePolicy()` is no policy.

    Each started day late costs `penalty_per_day` percent of the assignment's points, up to
    `max_penalty` percent. Work at most `grace_minutes` late is on time.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)

    # Kept as typed, because --timezone may still change what it means.
    due: Annotated[str | None, BeforeValidator(_date_as_text)] = None
    timezone: str | None = None
    penalty_per_day: _Percent = 0
    max_penalty: _Percent = 100
    grace_minutes: int = Field(default=0, ge=0)

    @model_validator(mode="after")
    def _check_dates(self) -> "LatePolicy":
        try:
            self.deadline()
        except InputError as error:
            raise ValueError(str(error)) from None
        return self

    def zone(self) -> tzinfo | None:
        """The course's time zone: `timezone`, or else the one that `due` names."""
        if self.timezone:
            return parse_zone(self.timezone)
        return parse_moment(self.due).tzinfo if self.due else None

    def deadline(self) -> datetime | None:
        """When work is due; naive if no zone was given."""
        zone = self.zone()
        return parse_moment(self.due, zone) if self.due else None

    def overridden(self, **options: str | int | None) -> "LatePolicy":
        """This policy with fields replaced by command-line text. None keeps a field.

        For example `policy.overridden(due="1 Feb 2027 5pm", timezone=None, penalty_per_day="10%")`.
        Raises InputError.
        """
        given = {name: value for name, value in options.items() if value is not None}
        try:
            return LatePolicy.model_validate(self.model_dump() | given)
        except ValidationError as error:
            first = error.errors()[0]
            where = "".join(f"{name}: " for name in first["loc"])
            reason = first["msg"].removeprefix("Value error, ")
            raise InputError(f"Late policy: {where}{reason}") from None
