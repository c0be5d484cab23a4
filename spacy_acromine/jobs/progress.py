"""What a long run tells whoever is watching it."""


class Progress:
    """Ignores every report. Subclass it to show them; it is called in the main process only."""

    def start(self, stage: str, total: int | None, unit: str) -> None:
        """Begin a stage of `total` units, or of unknown size. This ends the stage before it."""

    def advance(self, amount: int, documents: int = 0) -> None:
        """Note that a further `amount` of the stage's units, and `documents`, are done."""
