"""A group of bandits, counted by kind."""

from typing import Literal

import msgspec

Kind = Literal["healthy", "healthy_crossed", "wounded", "wounded_crossed"]
KINDS: tuple[Kind, ...] = ("healthy", "healthy_crossed", "wounded", "wounded_crossed")


class Bandits(msgspec.Struct, frozen=True, gc=False):
    healthy: int = 0
    healthy_crossed: int = 0
    wounded: int = 0
    wounded_crossed: int = 0

    @classmethod
    def one(cls, kind: Kind) -> "Bandits":
        return cls(**{kind: 1})

    @property
    def counts(self) -> tuple[int, int, int, int]:
        return self.healthy, self.healthy_crossed, self.wounded, self.wounded_crossed

    @property
    def number(self) -> int:
        return self.healthy + self.healthy_crossed + self.wounded + self.wounded_crossed

    @property
    def uncrossed(self) -> int:
        return self.healthy + self.wounded

    def after_wounds(self) -> "Bandits":
        """The healthy are wounded, and the wounded die."""
        return Bandits(wounded=self.healthy, wounded_crossed=self.healthy_crossed)

    def first_of(self, order: tuple[Kind, ...]) -> Kind | None:
        return next((kind for kind in order if getattr(self, kind)), None)

    def __contains__(self, other: "Bandits") -> bool:
        return min((self - other).counts) >= 0

    def __add__(self, other: "Bandits") -> "Bandits":
        return Bandits(
            self.healthy + other.healthy,
            self.healthy_crossed + other.healthy_crossed,
            self.wounded + other.wounded,
            self.wounded_crossed + other.wounded_crossed,
        )

    def __sub__(self, other: "Bandits") -> "Bandits":
        return Bandits(
            self.healthy - other.healthy,
            self.healthy_crossed - other.healthy_crossed,
            self.wounded - other.wounded,
            self.wounded_crossed - other.wounded_crossed,
        )
