//! The `tilefall` command.

fn main() -> std::process::ExitCode {
    tilefall::cli::main(std::env::args_os().collect()).into()
}
