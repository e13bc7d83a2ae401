"""What a viewer has been shown, has turned down or has queued. It outlasts a connection, so a reload loses none."""

from dataclasses import dataclass, field


@dataclass
class Memory:
    # Each tip is given once.
    tips_given: set[str] = field(default_factory=set)
