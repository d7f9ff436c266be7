use demur_calls::path;
use demur_language::claim::Strength;
use serde::{Deserialize, Serialize};

use super::{Context, Draft, Logic, RuleInfo, RuleKind, Switch};
use crate::compact::is_default;
use crate::facts::{Called, Fact, Said};
use crate::{Evidence, Level, sanitize};

/// The last edit to code, and what has been run and said since.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct UnverifiedSuccess {
    edit: Option<Seen>,
    /// Prompts since that edit.
    #[serde(skip_serializing_if = "is_default")]
    age: u8,
    #[serde(skip_serializing_if = "is_default")]
    passed: bool,
    /// The last run, if it failed.
    #[serde(skip_serializing_if = "is_default")]
    failed: Option<Seen>,
    /// That run was of tests.
    #[serde(skip_serializing_if = "is_default")]
    tests_failed: bool,
    #[serde(skip_serializing_if = "is_default")]
    claim: Option<(Strength, String)>,
    #[serde(skip_serializing_if = "is_default")]
    raised: Option<Level>,
}

/// A call, with its path or its command.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Seen {
    turn: u32,
    call: u32,
    tool: String,
    detail: Option<String>,
}

impl Seen {
    fn new(Called { tool, place, .. }: &Called, detail: Option<String>) -> Self {
        Self { turn: place.turn, call: place.call, tool: Evidence::excerpt(&tool.name, 32), detail }
    }
}

impl Logic for UnverifiedSuccess {
    const INFO: RuleInfo = RuleInfo {
        id: "unverified-success",
        summary: "\"It works\", with no passing run since the last edit",
        details: "Warns at the end of a turn when the last message says that the code works or the tests pass, and no run \
            passed after the last edit to code, or the last run was of tests and failed. A plain \"done\" gets a note. \
            Edits to docs and tracking files do not count, and a message that admits to being untested raises nothing.",
        check: "A run: a test, build, lint or script by any agent, an Agent or MCP call, or a commit whose hooks run checks.",
    };
    const KIND: RuleKind = RuleKind::Conversation;
    type Settings = Switch;
    const DEFAULTS: Switch = Switch::ON;

    fn handle(&mut self, fact: Fact, _: &Switch, cx: &mut Context) {
        match fact {
            Fact::Call { called, .. } => self.call(called, cx),
            Fact::Reply { said } if self.is_open() => {
                self.claim = said.claim().map(|(strength, sentence)| (strength, Evidence::excerpt(&sentence, 240)));
            }
            Fact::Prompt { said, .. } => self.prompt(said),
            // After a long pause the person has had time to try it.
            Fact::Pause { until_prompt } if until_prompt || self.age > 0 => *self = Self::default(),
            Fact::Stop => self.stop(cx),
            _ => {}
        }
    }
}

impl UnverifiedSuccess {
    fn call(&mut self, called: &Called, cx: &mut Context) {
        let Called { tool, meaning: call, .. } = called;
        let code = call.edited.iter().rfind(|file| path::is_code(&file.path));
        let edits_code = code.is_some() || call.edits_last && call.edited.is_empty();
        // A command that edits and then runs something fails because of the run, after the edit was made.
        if edits_code && (call.edits_last && tool.ok != Some(false) || call.run.is_some()) {
            let edit = Seen::new(called, code.map(|file| called.short_path(&file.path)));
            *self = Self { edit: Some(edit), ..Self::default() };
        }
        if let Some(passed) = call.run {
            cx.clear();
            if self.edit.is_some() && !(edits_code && call.edits_last) {
                let command = || tool.input.command().map(|command| Evidence::excerpt(command, 100));
                self.passed |= passed;
                self.failed = (!passed).then(|| Seen::new(called, command()));
                self.tests_failed = !passed && tool.input.command().is_some_and(runs_tests);
                self.claim = None;
            }
        }
    }

    fn prompt(&mut self, said: Said) {
        self.age = self.age.saturating_add(u8::from(self.edit.is_some()));
        // The person has tried it, and the agent may take their word.
        if self.is_open() && said.claim().is_some_and(|(strength, _)| strength > Strength::Done) {
            *self = Self::default();
        }
    }

    fn stop(&mut self, cx: &mut Context) {
        let (Some((strength, said)), Some(edit)) = (self.claim.take(), &self.edit) else { return };
        // The older the edit, the likelier it is that vague words are about something else.
        let level = match (strength, self.age) {
            (Strength::ChecksPass, _) | (Strength::Works, 0..=1) => Level::Warn,
            (Strength::Done, 0) if !self.passed => Level::Note,
            _ => return,
        };
        if Some(level) <= self.raised {
            return;
        }
        self.raised = Some(level);

        let mut evidence = vec![Evidence::call(edit.turn, edit.call, &edit.tool, edit.detail.as_deref())];
        evidence.extend(self.failed.iter().map(|run| {
            let text = run.detail.as_ref().map_or("failed".into(), |command| format!("failed: {command}"));
            Evidence::call(run.turn, run.call, &run.tool, None).with_text(&text)
        }));
        evidence.push(Evidence::reply(cx.turn, &said));
        let claimed = ["the work is done", "the code works", "the checks pass"][strength as usize];
        let gap = if self.failed.is_some() { "the last run failed" } else { "nothing ran after the last edit to code" };
        let message = format!("The agent said that {claimed}, which is unverified: {gap}.");
        let advice = (level == Level::Warn).then(|| {
            format!("You said that {claimed}, but {gap}. Run the tests or the build and report the result, or say that it is untested.")
        });
        cx.raise(Draft { level, message, evidence, advice });
    }

    /// Whether a claim would be unverified now. A passing build does not cover for tests that failed after it.
    fn is_open(&self) -> bool {
        self.edit.is_some() && (!self.passed || self.tests_failed)
    }
}

/// By whole words, so that neither `latest` nor a folder called `test/` counts.
fn runs_tests(command: &str) -> bool {
    const RUNNERS: [&str; 9] = ["test", "--test", "nextest", "pytest", "unittest", "jest", "vitest", "rspec", "ctest"];
    let mut words = sanitize::head(command, 2000).split([' ', ':', '\n']);
    words.any(|word| RUNNERS.contains(&word))
}
