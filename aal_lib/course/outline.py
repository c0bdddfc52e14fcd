"""What the pages know of each other. As with LaTeX, a second pass resolves the references."""

from collections import Counter
from dataclasses import dataclass, field

from pybtex.database import BibliographyData


@dataclass(frozen=True)
class Place:
    """What a label names, such as ("Theorem 3.3", "The slices are hard"), and where it stands."""

    file: str
    cell: str
    name: str
    title: str = ""

    @property
    def number(self) -> str:
        """The "3.3" of "Theorem 3.3", or of the equation "(3.3)"."""
        return self.name.rpartition(" ")[2].strip("()")

    def link(self, text: str = "") -> str:
        fragment = f"#cell-id={self.cell}" if self.cell else ""
        return f"[{text or self.name}]({self.file}{fragment})"


@dataclass
class Outline:
    records: BibliographyData
    # By label, the book's number of each thing that is quoted from a chapter left out.
    quoted: dict[str, str] = field(default_factory=dict)
    places: dict[str, Place] = field(default_factory=dict)
    cited: set[str] = field(default_factory=set)
    # Each definition, by its term and the link to its place.
    senses: dict[tuple[str, str], str] = field(default_factory=dict)
    # These start afresh in each pass.
    counts: Counter[tuple[str, str]] = field(default_factory=Counter)
    dangling: list[str] = field(default_factory=list)
