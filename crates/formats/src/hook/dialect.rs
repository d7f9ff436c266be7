//! What a client's folder supplies to have its hooks read and answered.

use demur_core::Result;

use super::fields::Fields;
use super::moment::Moment;
use super::payload::Hook;
use super::run::Run;
use super::tail::News;
use crate::{Client, Format};

/// The part of a client's hooks that is plain data.
pub(crate) struct Dialect {
    /// The hook events to register. None of them comes before a tool, so none can block one.
    pub events: &'static [&'static str],
    /// Those whose reply reaches the model without making it take another turn.
    pub to_agent: &'static [&'static str],
    /// Those whose `systemMessage` is shown to the person.
    pub to_person: &'static [&'static str],
    pub form: Form,
    /// The client expects JSON from every hook, even when there is nothing to say.
    pub always_replies: bool,
    /// The reviewers may be missing as subagents, so route advice must carry their instructions.
    pub lacks_reviewers: bool,
    /// The payload's field that names the prompt being worked on.
    pub turn_key: Option<&'static str>,
    /// The format of the transcript that has the reply text which the payloads lack.
    pub transcript: Option<Format>,
    /// The stop hook can run before the turn's last message is in the transcript.
    pub stops_early: bool,
    /// No hook announces a compaction, which shows only as a start in the transcript.
    pub compacts_silently: bool,
    /// Run headless, it fires no hook for a prompt, which then comes from the transcript.
    pub skips_prompts: bool,
    /// Subagents write into the main agent's transcript unmarked, so their hooks read it too.
    pub shares_transcript: bool,
}

impl Dialect {
    pub const USUAL: Self = Self {
        events: &[],
        to_agent: &[],
        to_person: &[],
        form: Form::Nested,
        always_replies: false,
        lacks_reviewers: false,
        turn_key: None,
        transcript: None,
        stops_early: false,
        compacts_silently: false,
        skips_prompts: false,
        shares_transcript: false,
    };
}

/// Where a client looks for text to give its model.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// `hookSpecificOutput.additionalContext`
    Nested,
    /// `additionalContext`
    Flat,
    /// Both, for a hook file that two runtimes share.
    NestedAndFlat,
    /// `additional_context`
    FlatSnakeCase,
}

pub(crate) trait Hooks: Sync {
    fn dialect(&self) -> &'static Dialect;

    /// Whether the payload has something that only this client writes.
    fn recognises(&self, payload: &Fields) -> bool;

    /// For a client that runs the hooks installed for another: whether this looks like its own payload, sent to a
    /// hook that names that other. It is asked only when no client recognises the payload.
    fn borrows(&self, _named: Client, _payload: &Fields) -> bool {
        false
    }

    /// The environment variable by which this client shows that it is running a hook installed for `named`.
    fn telltale(&self, _named: Client) -> Option<&'static str> {
        None
    }

    /// The event's name as the dialect spells it, given what the payload or the command line calls it.
    fn event_name(&self, given: Option<String>, _payload: &Fields) -> Option<String> {
        given
    }

    /// What the payload reports. `event` is one of the dialect's.
    fn read(&self, event: &str, payload: &Fields) -> Result<Moment>;

    /// Corrects the session and folder, which were read from the usual fields.
    fn locate(&self, _payload: &Fields, _hook: &mut Hook) {}

    /// Whether a prompt's advice is lost unless the last of several hooks for it repeats it.
    fn keeps_last_reply(&self, _hook: &Hook) -> bool {
        false
    }

    /// Like [`stitch`](Self::stitch), but before the transcript's replies are added, so it can take some out of `news`.
    fn prepare(&self, _run: &mut Run, _moment: &mut Moment, _news: &mut News) {}

    /// Makes up for what the client's hooks leave out, just before `moment` becomes events. It may change the moment,
    /// add events, and give the hook to a subagent. `news` is what the main agent's transcript has gained.
    fn stitch(&self, _run: &mut Run, _moment: &mut Moment, _news: &News) {}
}

impl Client {
    /// The hook events to register, as the client's settings spell them.
    pub fn events(self) -> &'static [&'static str] {
        self.dialect().map_or(&[], |dialect| dialect.events)
    }

    /// Whether the reviewers may be missing as subagents, so that route advice must carry their instructions.
    pub fn lacks_reviewers(self) -> bool {
        self.dialect().is_some_and(|dialect| dialect.lacks_reviewers)
    }

    /// Whether any of the client's hooks can show the person a message.
    pub fn shows_messages(self) -> bool {
        self.dialect().is_some_and(|dialect| !dialect.to_person.is_empty())
    }

    /// The client that is running a hook installed for this one, as far as the environment tells.
    pub fn or_running(self, is_set: impl Fn(&str) -> bool) -> Self {
        let tells = |client: Self| client.hooks().and_then(|hooks| hooks.telltale(self)).is_some_and(&is_set);
        Self::first_to_claim(tells).unwrap_or(self)
    }

    pub(super) fn hooks(self) -> Option<&'static dyn Hooks> {
        self.adapter().hooks
    }

    pub(super) fn dialect(self) -> Option<&'static Dialect> {
        self.hooks().map(Hooks::dialect)
    }
}
