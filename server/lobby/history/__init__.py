"""The past: ratings, leaderboards and replays."""
