//! The `pegsol` command. It uses only the library's public interface.

mod cli;
mod render;
mod text;

fn main() -> std::process::ExitCode {
    cli::run()
}
