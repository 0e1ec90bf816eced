//! Arguments and printing. Results go to standard output; progress and messages to standard error.

mod ancestry;
mod assay;
mod breed;
mod check;
mod chronicle;
mod compete;
mod console;
mod fitness;
mod genome;
mod hand_ins;
mod harden;
mod lessons;
mod link;
mod mutants;
mod numbers;
mod outputs;
mod pictures;
mod recorders;
mod run;
mod signals;
mod stages;
mod sweep;
mod variation;
mod verify;
mod window;
mod world_args;
mod worlds;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::world_args::WorldArgs;
use crate::config::NO_BREAK_SPACES;
use crate::error::Result;

const EXAMPLES: &str = "\
Examples:
  hexarium                                   Open the window on the nursery
  hexarium worlds evol1 > mine.toml          Start a world of your own
  hexarium mine.toml                         Open it
  hexarium run mine.toml --ticks 3000        Run it without a window";

/// Watch and study evolution in a hex world of plants, critters and blocks.
///
/// With no command, opens the window.
#[derive(Parser)]
#[command(name = "hexarium", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
#[command(mut_arg("world", |world| world.required(false).default_value("nursery")))]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: WorldArgs,
}

#[derive(Subcommand)]
enum Command {
    Run(Box<run::Args>),
    Sweep(sweep::Args),
    Harden(harden::Args),
    Assay(assay::Args),
    Compete(compete::Args),
    Fitness(fitness::Args),
    Genome(genome::Args),
    Ancestry(ancestry::Args),
    Chronicle(chronicle::Args),
    Verify(verify::Args),
    Link(link::Args),
    Breed(breed::Args),
    Check(check::Args),
    Worlds(worlds::Args),
    Lessons(lessons::Args),
    /// Prints a script that lets a shell complete commands and options
    #[command(
        after_help = "Example:\n  hexarium completions bash > ~/.local/share/bash-completion/completions/hexarium"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// The `hexarium` command, on this process's arguments. A program that has called
/// [`register_brain`](crate::register_brain) gets the window and every command for its own brains.
pub fn main() -> ExitCode {
    ExitCode::from(main_with(std::env::args_os()))
}

/// As [`main`], on these arguments, of which the first is the program's name. It gives the exit status.
/// The command takes over the process's signals and threads, so call it once.
pub fn main_with(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments: Vec<_> = arguments.into_iter().collect();
    let cli = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(error) => {
            error.print().ok();
            arguments.iter().for_each(|argument| name_no_break_space(&argument.to_string_lossy()));
            return error.exit_code() as u8;
        }
    };
    match execute(cli) {
        Ok(()) => signals::exit_status().unwrap_or(0),
        Err(error) => {
            console::tell(format_args!("error: {error}"));
            error.to_string().split(' ').for_each(name_no_break_space);
            if error.is_wrong_input() { 2 } else { 1 }
        }
    }
}

fn execute(cli: Cli) -> Result<()> {
    match cli.command {
        None => window::open_window(&cli.window),
        Some(Command::Run(args)) => args.execute(),
        Some(Command::Sweep(args)) => args.execute(),
        Some(Command::Harden(args)) => args.execute(),
        Some(Command::Assay(args)) => args.execute(),
        Some(Command::Compete(args)) => args.execute(),
        Some(Command::Fitness(args)) => args.execute(),
        Some(Command::Genome(args)) => args.execute(),
        Some(Command::Ancestry(args)) => args.execute(),
        Some(Command::Chronicle(args)) => args.execute(),
        Some(Command::Verify(args)) => args.execute(),
        Some(Command::Link(args)) => args.execute(),
        Some(Command::Breed(args)) => args.execute(),
        Some(Command::Check(args)) => args.execute(),
        Some(Command::Worlds(args)) => args.execute(),
        Some(Command::Lessons(args)) => args.execute(),
        Some(Command::Completions { shell }) => completions(shell),
    }
}

/// It looks like a space, and comes along when a command is copied from a web page.
fn name_no_break_space(text: &str) {
    if text.contains(NO_BREAK_SPACES) {
        console::tell(format_args!("note: there is a no-break space in `{text}`; type it again"));
    }
}

fn completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "hexarium", &mut script);
    console::print(String::from_utf8_lossy(&script).trim_end())
}
