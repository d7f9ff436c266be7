//! What a client's folder must supply, and what hosts can ask about a client.

mod logs;
mod spec;

pub use logs::{LogFile, SubagentFolders};
pub(crate) use logs::{Logs, SharedFolder};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
pub use spec::{Home, LogFolder, Spec};

use crate::Client;
use crate::hook::Hooks;

/// A client's folder exports this as `ADAPTER`, the type that reads its logs as `Reader`, and its installer as `INSTALL`.
pub(crate) struct Adapter {
    pub spec: Spec,
    pub logs: &'static dyn Logs,
    /// None for a client whose hooks send demur's own events, or that has no hooks.
    pub hooks: Option<&'static dyn Hooks>,
}

/// Makes [`Client`] and `Parser` from a list of `Variant => folder`, where the folder's name is the client's id.
macro_rules! registry {
    ($($name:ident => $folder:ident,)*) => {
        /// A coding agent that demur knows. `Generic` is any host that speaks demur's own events and outcomes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Client {
            $($name,)*
        }

        impl Client {
            pub const ALL: [Self; [$(Self::$name),*].len()] = [$(Self::$name),*];

            pub(crate) fn adapter(self) -> &'static $crate::client::Adapter {
                match self {
                    $(Self::$name => &$folder::ADAPTER,)*
                }
            }

            /// It is no part of the adapter, so that a host which never installs does not link it.
            pub(crate) fn install(self) -> Option<&'static dyn $crate::install::Install> {
                match self {
                    $(Self::$name => $folder::INSTALL,)*
                }
            }
        }

        /// The state of the one client's reader that a log needs.
        #[derive(serde::Serialize, serde::Deserialize)]
        #[expect(non_camel_case_types, reason = "a cursor stores the variant under the client's id")]
        pub(crate) enum Parser {
            $($folder(Box<$folder::Reader>),)*
        }

        impl Parser {
            pub fn of(client: Client) -> Self {
                match client {
                    $(Client::$name => Self::$folder(Default::default()),)*
                }
            }

            pub fn transcript(&mut self) -> &mut dyn $crate::log::Transcript {
                match self {
                    $(Self::$folder(reader) => reader.as_mut(),)*
                }
            }
        }
    };
}
pub(crate) use registry;

/// A log's format is known by the client that writes it.
pub type Format = Client;

impl Client {
    /// As a [`Format`]: demur's own events, as hosts and the hook write them.
    #[expect(non_upper_case_globals, reason = "it stands among the variants")]
    pub const Demur: Self = Self::Generic;

    pub fn spec(self) -> &'static Spec {
        &self.adapter().spec
    }

    /// The name on demur's command line and in events.
    pub fn name(self) -> &'static str {
        self.spec().id
    }

    pub fn title(self) -> &'static str {
        self.spec().title
    }

    /// `None` if the client has none, or if a shell or the client could take the id for more than a name.
    pub fn resume_command(self, session: &str) -> Option<String> {
        let is_plain = session.starts_with(|c: char| c.is_ascii_alphanumeric())
            && session.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.'));
        self.spec()
            .resume
            .filter(|_| is_plain && session != demur_core::UNNAMED_SESSION)
            .map(|command| format!("{command} {session}"))
    }

    /// The name of the client's log format.
    pub fn format_name(self) -> &'static str {
        if self == Self::Demur { "demur" } else { self.name() }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|client| client.name().eq_ignore_ascii_case(name))
    }

    /// Later clients are asked first, because they imitate the earlier ones and add signs of their own.
    pub(crate) fn first_to_claim(claims: impl Fn(Self) -> bool) -> Option<Self> {
        Self::ALL.into_iter().rfind(|client| claims(*client))
    }
}

/// Every client's description, for a host that is not written in Rust.
pub fn clients() -> Vec<&'static Spec> {
    Client::ALL.map(Client::spec).into()
}

impl Serialize for Client {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// Takes the name of a client or of its format.
impl<'de> Deserialize<'de> for Client {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let found = Self::ALL.into_iter().find(|client| client.name() == name || client.format_name() == name);
        found.ok_or_else(|| de::Error::custom("not a client that demur knows"))
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Client {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "ClientId".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "string", "enum": Self::ALL.map(Self::name)})
    }
}
