//! The `hexarium` command.

#[cfg(not(target_arch = "wasm32"))]
mod out_of_memory;

fn main() -> std::process::ExitCode {
    hexarium::main()
}
