//! The `hexarium` command.

fn main() -> std::process::ExitCode {
    hexarium::main()
}
