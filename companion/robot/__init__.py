"""The computer player. `companion.inmate` is its public name."""
