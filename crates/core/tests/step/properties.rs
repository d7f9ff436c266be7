use std::collections::BTreeSet;

use demur_core::{Body, Config, Event, Level, Rule, State, host, step};

use crate::generate;

/// The `classic` preset as its table states it.
#[derive(Default)]
struct Model {
    quick: u32,
    run: u32,
    calls: u32,
    edits: u32,
    after_read: bool,
    high: bool,
}

impl Model {
    fn call(&mut self, tool: &str) -> Vec<(Rule, Level)> {
        let (edit, was_high) = (matches!(tool, "Edit" | "Write"), self.high);
        let quick = edit && std::mem::replace(&mut self.after_read, false);
        self.after_read = tool == "Read";
        (self.quick, self.run) = if matches!(tool, "Grep" | "Bash") {
            (0, 0)
        } else {
            (self.quick + u32::from(quick), self.run + u32::from(edit))
        };
        (self.calls, self.edits) = (self.calls + 1, self.edits + u32::from(edit));
        self.high = self.calls >= 20 && self.edits * 4 > self.calls * 3;
        let raised = [
            (quick && self.quick == 4, Rule::QuickEditStreak, Level::Warn),
            (quick && self.quick == 7, Rule::QuickEditStreak, Level::Escalate),
            (edit && self.run == 6, Rule::ComplianceRun, Level::Warn),
            (edit && self.run == 10, Rule::ComplianceRun, Level::Escalate),
            (self.high && !was_high, Rule::ModificationRatio, Level::Warn),
        ];
        raised.into_iter().filter(|raised| raised.0).map(|(_, rule, level)| (rule, level)).collect()
    }
}

#[test]
fn classic_equals_its_model() {
    let config = Config::parse(r#"{"preset":"classic"}"#).unwrap();
    let mut seen = BTreeSet::new();
    for seed in 0..60 {
        let (mut state, mut model, mut rng) = (State::new("s"), Model::default(), fastrand::Rng::with_seed(seed));
        let mut at = 0;
        for event in generate::session(seed, 150, 0, "") {
            let pause = if rng.u8(..60) == 0 { rng.i64(600_000..600_002) } else { 1000 };
            at += pause;
            if pause > 600_000 {
                model = Model::default();
            }
            let expected = if let Body::Tool(tool) = &event.body { model.call(&tool.name) } else { Vec::new() };
            let outcome = step(&config, &mut state, &Event { at: Some(at), id: None, ..event });
            let raised: Vec<_> = outcome.findings.iter().map(|finding| (finding.rule, finding.level)).collect();
            let status = outcome.status;
            assert_eq!(
                (&raised, status.quick_edit_streak, status.compliance_run, status.calls, status.modifications),
                (&expected, model.quick, model.run, model.calls, model.edits),
                "seed {seed}"
            );
            seen.extend(raised);
        }
    }
    assert_eq!(seen.len(), 5, "the generator must reach every threshold");
}

#[test]
fn saving_and_loading_between_events_changes_nothing() {
    let config = Config::default();
    for seed in 0..20 {
        let (mut live, mut saved) = (State::new("s"), None);
        for event in generate::session(seed, 200, 3, "") {
            let stepped = host::step(&config, saved.as_deref(), &event).unwrap();
            assert_eq!(stepped.outcome, step(&config, &mut live, &event), "seed {seed}");
            saved = Some(stepped.state);
        }
        assert_eq!(saved, Some(live.save()), "seed {seed}");
    }
}

#[test]
fn every_finding_is_raised_once_and_resolved_at_most_once() {
    for seed in 0..20 {
        let (mut state, mut raised, mut standing) = (State::new("s"), BTreeSet::new(), BTreeSet::new());
        for (index, event) in generate::session(seed, 400, 30, "").into_iter().enumerate() {
            let outcome = step(&Config::default(), &mut state, &Event { at: Some(index as i64), ..event });
            for finding in outcome.findings {
                assert!((1..=10).contains(&finding.evidence.len()), "seed {seed}: {finding:?}");
                assert!(raised.insert(finding.id.clone()) && standing.insert(finding.id), "seed {seed}");
            }
            assert!(outcome.resolved.iter().all(|resolved| standing.remove(&resolved.id)), "seed {seed}");
        }
    }
}

#[test]
fn state_stays_within_16_kb_whatever_the_input() {
    for (seed, pad) in
        ["", "\"", "😀", "\u{1}", "word "].map(|unit| unit.repeat(400 / unit.len().max(1))).iter().enumerate()
    {
        let mut state = State::new(&format!("s{pad}"));
        for event in generate::session(seed as u64, 2500, 60, pad) {
            step(&Config::default(), &mut state, &Event { at: None, ..event });
            let size = state.save().len();
            assert!(size <= 16_000, "{size} bytes with {pad:?}");
        }
    }
}
