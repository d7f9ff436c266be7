//! The hook's command line.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use demur_formats::Client;

const EXAMPLES: &str = r#"Reads one payload on stdin, writes the client's reply on stdout, and always exits 0.
`demur install` registers it. DEMUR=off turns it off for one process; DEMUR=watch counts without advising.

Example:
  echo '{"type":"prompt","session":"s1","text":"Does this look right?"}' | demur hook generic"#;

#[derive(clap::Parser)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The client that runs the hook; `generic` takes a demur event and prints its outcome
    #[arg(ignore_case = true, value_parser = clients())]
    pub client: Client,
    /// The hook event, for payloads that name none
    #[arg(long, value_name = "NAME")]
    pub event: Option<String>,
}

fn clients() -> impl TypedValueParser<Value = Client> {
    PossibleValuesParser::new(Client::ALL.map(Client::name)).try_map(|name| Client::from_name(&name).ok_or("unknown"))
}

/// The first paragraph of clap's message, without the usage that follows it.
pub fn problem(error: &clap::Error) -> String {
    error.to_string().trim_start_matches("error: ").split("\n\n").next().unwrap_or_default().to_owned()
}
