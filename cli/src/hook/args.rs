//! The hook's command line. Clap knows it for help and completions only, since clap's errors exit 2, which blocks.

use std::ffi::OsString;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use demur_formats::hook::Client;

use crate::home::health::{Cause, Failure};

const EXAMPLES: &str = r#"Reads one payload on stdin, writes the client's reply on stdout, and always exits 0.
`demur install` registers it. DEMUR=off turns it off for one process; DEMUR=watch counts without advising.

Example:
  echo '{"type":"prompt","session":"s1","text":"Does this look right?"}' | demur hook generic"#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The client that runs the hook; `generic` takes a demur event and prints its outcome
    #[arg(value_parser = PossibleValuesParser::new(Client::ALL.map(Client::name)).try_map(|name| client(&name)))]
    pub client: Client,
    /// The hook event, for payloads that name none
    #[arg(long, value_name = "NAME")]
    pub event: Option<String>,
}

impl Args {
    pub(super) fn read(args: impl Iterator<Item = OsString>) -> Result<Self, Failure> {
        let mut args = args.map(|arg| arg.to_string_lossy().into_owned());
        let wrong = |problem: String| Failure::new(Cause::Arguments, problem);
        let (mut named, mut event) = (None, None);
        while let Some(arg) = args.next() {
            if arg == "--event" {
                event = Some(args.next().ok_or_else(|| wrong("--event needs a name".into()))?);
            } else if let Some(name) = arg.strip_prefix("--event=") {
                event = Some(name.into());
            } else if named.is_none() && !arg.starts_with('-') {
                named = Some(client(&arg).map_err(wrong)?);
            } else {
                return Err(wrong(format!("unexpected argument `{arg}`")));
            }
        }
        Ok(Self { client: named.ok_or_else(|| wrong(format!("name a client: {}", names())))?, event })
    }
}

fn client(name: &str) -> Result<Client, String> {
    Client::from_name(name).ok_or_else(|| format!("unknown client `{name}`; the clients are {}", names()))
}

fn names() -> String {
    Client::ALL.map(Client::name).join(", ")
}
