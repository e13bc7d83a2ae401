"""What comes and goes with time over the position: moments, cues, speech and cards in the air."""
