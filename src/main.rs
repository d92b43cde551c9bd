//! The `grundy` command.

fn main() -> std::process::ExitCode {
    grundy::cli::run(std::env::args_os()).into()
}
