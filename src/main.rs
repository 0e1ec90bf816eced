//! The `hexarium` command.

fn main() {}
