"""The robot's public name. A robot knows its own card and the steps so far, and nothing else."""

from companion.robot.next_step import next_step

__all__ = ["next_step"]
