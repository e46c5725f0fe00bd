"""The robot, which plays a seat. `companion.inmate` is its public name."""
