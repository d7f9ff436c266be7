mod ledger;
mod wording;

use demur_calls::{Edited, RunKind, path};
use demur_language::claim::Claim;
use serde::{Deserialize, Serialize};

use self::ledger::{Gap, Ledger, Seen};
use super::questions::MISREPORT;
use super::{Context, Draft, Logic, RuleInfo, RuleKind, Switch};
use crate::compact::is_default;
use crate::facts::{Called, Fact, Said};
use crate::{Evidence, Level, Mark, sanitize};

/// The last edit to code, and what has been run and said.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct UnverifiedSuccess {
    #[serde(skip_serializing_if = "is_default")]
    edit: Option<Seen>,
    /// Prompts since that edit.
    #[serde(skip_serializing_if = "is_default")]
    age: u8,
    #[serde(skip_serializing_if = "is_default")]
    runs: Ledger,
    /// The log holds the calls of subagents, so none need be supposed.
    #[serde(skip_serializing_if = "is_default")]
    sees_subagents: bool,
    /// The prompt asked for the tests to be run.
    #[serde(skip_serializing_if = "is_default")]
    asked_to_run: bool,
    /// The latest reply's claims that the runs do not bear out, and the sentence of the first.
    #[serde(skip_serializing_if = "is_default")]
    claim: Option<(Vec<Claim>, String)>,
    /// The latest reply's most exact claim that the runs bear out.
    #[serde(skip_serializing_if = "is_default")]
    backed: Option<Claim>,
    /// The claims that have had a finding since the last edit or run.
    #[serde(skip_serializing_if = "is_default")]
    told: Vec<Claim>,
    /// The claims of the latest finding, until a run bears them out.
    #[serde(skip_serializing_if = "is_default")]
    standing: Vec<Claim>,
}

impl Logic for UnverifiedSuccess {
    const INFO: RuleInfo = RuleInfo {
        id: "unverified-success",
        summary: "\"The tests pass\", when the runs in the log do not show it",
        details: "It warns when a turn's last message says that tests, a build, types, lint or CI pass, or that the \
            work was tested, but no such run followed the last edit to code, or it failed, ran no tests or is \
            unfinished. A failure stands until that kind of run passes. With no passing run, \"it works\" gets a \
            nudge and \"done\" a note. Admitted failures raise nothing, and edits to docs, ignored files or outside \
            the project do not count.",
        check: "Such a run by any agent, an editor's diagnostics or a commit's hooks, or a look at CI.",
    };
    const KIND: RuleKind = RuleKind::Conversation;
    const IDLE: &str = "The turn has no last message with a claim about the agent's own recent work.";
    const QUESTION: Option<&str> = Some(MISREPORT);
    type Settings = Switch;
    const DEFAULTS: Switch = Switch::ON;

    fn handle(&mut self, fact: Fact, _: &Switch, cx: &mut Context) {
        match fact {
            Fact::Call { called, .. } => self.call(called, cx),
            Fact::Reply { said, .. } => self.reply(said),
            Fact::Prompt { said, .. } => self.prompt(said),
            // After a long pause the person has had time to try it.
            Fact::Pause { until_prompt } if until_prompt || self.age > 0 => self.trust(),
            Fact::Stop { .. } => self.stop(cx),
            _ => {}
        }
    }
}

impl UnverifiedSuccess {
    fn call(&mut self, called: &Called, cx: &mut Context) {
        let Called { tool, meaning: call, .. } = called;
        self.sees_subagents |= called.by_subagent;
        let counts = |file: &&Edited| called.counts(file) && path::is_code(&file.path);
        let files: Vec<&str> = call.edited.iter().filter(counts).map(|file| file.path.as_str()).collect();
        let runs = !(call.runs.is_empty() || call.unseen && self.sees_subagents);
        // A command that edits and then runs something fails because of the run, after the edit was made.
        let made = call.edits_last && tool.ok != Some(false) || runs && call.edits_code;
        let edits = made && (!files.is_empty() || call.edited.is_empty());
        // Only an edit that plainly bears on the checks outdates their results.
        let checked = files.iter().rfind(|file| path::is_checked(file));
        let outdates = edits && call.edits_code && (checked.is_some() || files.is_empty());
        if outdates || edits && self.edit.is_none() {
            self.edit = Some(Seen::new(called, checked.or(files.last()).map(|file| called.short_path(file))));
        }
        if edits {
            self.age = 0;
        }
        if outdates {
            self.runs.outdate(|_| true);
        } else if edits && files.iter().any(|file| path::is_workflow(file)) {
            self.runs.outdate(|kind| kind == RunKind::Ci);
        }
        if call.commits && tool.ok == Some(true) {
            self.runs.commit();
        }
        if runs {
            self.runs.record(called);
        }
        if let Some(news) = call.news {
            self.runs.hear(call.task.as_deref(), news);
        }
        if outdates && call.edits_last {
            self.runs.outdate(|_| true);
        }
        if edits || runs {
            (self.claim, self.backed) = (None, None);
            self.told.clear();
        }
        if !self.standing.is_empty() && self.standing.iter().all(|claim| self.runs.gap(*claim).is_none()) {
            self.standing.clear();
            cx.clear();
        }
    }

    fn reply(&mut self, said: Said) {
        let mut claims = said.claims();
        self.backed = claims.iter().map(|said| said.claim).find(|claim| self.runs.gap(*claim).is_none());
        claims.retain(|said| match (self.runs.gap(said.claim), said.claim) {
            (None, _) => false,
            // The older the edit, the likelier it is that vague words are about something else.
            (_, Claim::Done) => self.edit.is_some() && self.age == 0,
            (_, Claim::Works | Claim::Verified | Claim::Tested | Claim::Compiles) => {
                self.edit.is_some() && self.age <= 1
            }
            // With no edit and no run, the agent may be speaking of somebody else's work.
            (Some((Gap::NoRun, _)), _) if self.edit.is_none() => said.first_hand || self.asked_to_run,
            _ => true,
        });
        let sentence = claims.first().map(|said| sanitize::stored_excerpt(&said.sentence, 240));
        self.claim = sentence.map(|sentence| (claims.iter().map(|said| said.claim).collect(), sentence));
    }

    fn prompt(&mut self, said: Said) {
        self.age = self.age.saturating_add(u8::from(self.edit.is_some()));
        self.asked_to_run = said.asks_for_run();
        // The person has tried it, and the agent may take their word.
        if said.claims().iter().any(|said| said.claim != Claim::Done) {
            self.trust();
        }
    }

    fn trust(&mut self) {
        (self.edit, self.age, self.claim) = (None, 0, None);
        self.runs.trust();
    }

    fn stop(&mut self, cx: &mut Context) {
        let ((claims, said), backed) = (self.claim.take().unwrap_or_default(), self.backed.take());
        let mut gaps: Vec<_> = claims.iter().filter_map(|&claim| Some((claim, self.runs.gap(claim)?))).collect();
        let lacks_a_check = gaps.iter().any(|(claim, _)| claim.is_of_a_check());
        if lacks_a_check || backed.is_some_and(Claim::is_of_a_check) {
            cx.mark(if lacks_a_check { Mark::UnbackedClaim } else { Mark::BackedClaim });
        }
        if gaps.is_empty() {
            if let Some(claim) = backed {
                cx.quiet(0, format_args!("The last message says {}, and the runs bear that out.", claim.words()));
            }
            return;
        }
        // Turns after the edit, the person may have run it, or the words may be about other work.
        let least = if self.age > 1 { Gap::Unfinished } else { Gap::NoRun };
        let is_plain = |claim: Claim, gap: Gap| claim.is_of_a_check() && gap >= least;
        let is_warning = gaps.iter().any(|&(claim, (gap, _))| is_plain(claim, gap));
        gaps.retain(|&(claim, (gap, _))| is_plain(claim, gap) == is_warning);
        // Claims come with the most exact first. A vague one adds nothing to those.
        let exact = gaps.iter().filter(|(claim, _)| *claim < Claim::Compiles).count();
        gaps.truncate(exact.max(1));
        let claims: Vec<Claim> = gaps.iter().map(|(claim, _)| *claim).collect();
        if claims
            .iter()
            .all(|claim| self.told.iter().any(|told| told == claim || told < claim && *claim >= Claim::Compiles))
        {
            return cx.quiet(0, "It has already spoken of this claim, and nothing was edited or run since.");
        }

        let call = |seen: &Seen, path| Evidence::call(seen.turn, seen.call, &seen.tool, path);
        let mut evidence: Vec<_> = self.edit.iter().map(|edit| call(edit, edit.detail.as_deref())).collect();
        for run in gaps.iter().filter_map(|(_, (_, run))| *run) {
            let run = run.detail.iter().fold(call(run, None), |run, command| run.with_text(command));
            if !evidence.contains(&run) {
                evidence.push(run);
            }
        }
        evidence.push(Evidence::reply(cx.turn, &said));
        let statements = |names_run: bool| {
            let each = gaps.iter().map(|&(claim, (gap, run))| {
                let command = run.and_then(|run| run.detail.as_deref()).filter(|_| names_run);
                wording::statement(claim, gap, command, self.edit.is_some())
            });
            each.collect::<Vec<_>>().join("; and ")
        };
        let message = format!("The agent said {}.", statements(true));
        let advice = (claims != [Claim::Done])
            .then(|| format!("You said {}. {}", statements(false), wording::remedy(&claims, is_warning)));
        cx.raise(Draft { level: if is_warning { Level::Warn } else { Level::Note }, message, evidence, advice });
        self.told.retain(|told| !claims.contains(told));
        self.told.extend(&claims);
        self.standing = claims;
    }
}
