"""What house rules may make of a [morale] table."""

from typing import Annotated

from pydantic import Field

from game.core.checking.schema import Row

_Modifier = Annotated[int, Field(ge=-99, le=99)]
_Inches = Annotated[float, Field(ge=0, le=60)]


class Morale(Row):
    number: _Modifier
    bad: int = Field(ge=1, le=99)
    leader: _Modifier
    rally_leader: _Modifier
    flank: _Modifier
    dragon: _Modifier = 0
    quarter: _Modifier
    half: _Modifier
    army: _Modifier
    fallen_leader: _Modifier
    shaken_blows: _Modifier
    near: _Inches
    reach: _Inches
    give: float = Field(ge=0, le=3)
    screen: int = Field(ge=1, le=99)
    screen_within: _Inches
