//! Where the config comes from, for an audit and for a hook alike, and what a project may say in it.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{Place, cave_in, checked_in, edits, lines};

fn share_from_editor(place: &Place, text: &str) {
    let hash = Sha256::digest(place.path("").to_str().unwrap());
    let name: String = hash[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    place.write(&format!("../home/.demur/editor/{name}.json"), text);
}

fn warnings(findings: &Value) -> Vec<&str> {
    let warnings = findings.as_array().unwrap().iter().filter(|finding| finding["level"] != "note");
    warnings.map(|finding| finding["rule"].as_str().unwrap()).collect()
}

#[test]
fn every_format_says_which_rules_the_project_switched_off() {
    let place = Place::new();
    place.write("a.jsonl", edits("s", 1, 6));
    place.write("../home/.demur/config.json", r#"{"rules":{"quick-edit-streak":{"enabled":false}}}"#);
    assert!(!place.text(&["a.jsonl"]).contains("Switched off"));
    place.write(".demur.json", r#"{"rules":{"compliance-run":{"enabled":false}}}"#);
    for format in ["text", "json", "html"] {
        for flags in [&[][..], &["--summary"]] {
            let report = place.text(&[&["a.jsonl", "--format", format], flags].concat());
            assert!(report.contains("Switched off by the project's .demur.json: compliance-run."), "{report}");
        }
    }
    place.write(".demur.json", r#"{"preset":"classic"}"#);
    assert!(place.text(&["a.jsonl"]).contains("unverified-agreement"));
    assert!(!place.text(&["a.jsonl", "--preset", "default"]).contains("Switched off"));
}

#[test]
fn version_1_of_the_editors_settings_reaches_the_audit_and_the_hook() {
    let place = Place::new();
    share_from_editor(&place, &checked_in("tests/fixtures/formats/editor-settings-v1.json"));
    place.write(".demur.json", r#"{"rules":{"unverified-agreement":{"enabled":true}}}"#).write("src/main.rs", "");
    let more = ["a.rs", "b.rs"].map(|file| json!({"type": "tool", "name": "Edit", "input": {"file_path": file}}));
    let mut events = [&cave_in()[..], &more].concat();
    events.iter_mut().for_each(|event| event["cwd"] = json!(place.path("src")));

    let report = place.write("a.jsonl", lines(&events)).json(&["a.jsonl"]);
    assert_eq!(warnings(&report["sessions"][0]["findings"]), ["compliance-run"]);
    assert_eq!(report["notices"][0]["message"], "Switched off by the editor's settings: unverified-agreement.");
    let outcomes: Vec<Value> =
        events.iter().map(|it| serde_json::from_str(&place.hook("generic", it)).unwrap()).collect();
    assert_eq!(outcomes.iter().flat_map(|it| warnings(&it["findings"])).collect::<Vec<_>>(), ["compliance-run"]);
}

#[test]
fn the_editors_settings_in_a_later_format_are_named_as_the_fault() {
    let place = Place::new();
    share_from_editor(&place, r#"{"version":2}"#);
    let said = String::from_utf8(place.run(&[]).stderr).unwrap();
    assert!(said.contains("the editor's settings") && said.contains("its format is 2"), "{said}");
}

#[test]
fn a_project_can_name_only_a_subagent_that_exists() {
    let names_it = |config: &str, definition: Option<(&str, &str)>| {
        let place = Place::new();
        place.write(config, r#"{"routing":{"agents":{"pre-mortem":"risk-desk"}}}"#);
        definition.map(|(path, text)| place.write(path, text));
        let outcome: Value = serde_json::from_str(&place.hook("generic", &json!({"type": "start"}))).unwrap();
        let is_named = outcome["advice"].as_str().unwrap().contains("risk-desk");
        assert_eq!(outcome["notices"].to_string().contains("routing.agents.pre-mortem"), !is_named, "{outcome}");
        is_named
    };
    assert!(names_it("../home/.demur/config.json", None));
    assert!(!names_it(".demur.json", None));
    for (path, text, exists) in [
        (".claude/agents/team/risks.md", "---\r\nname: risk-desk\r\n---\r\n", true),
        (".github/agents/risk-desk.agent.md", "Look for risks.", true),
        ("../home/.codex/agents/risks.toml", "name = \"risk-desk\"", true),
        (".claude/agents/risk-desk.md", "---\nname: other\n---\n", false),
        (".claude/agents/risk-desk.txt", "", false),
    ] {
        assert_eq!(names_it(".demur.json", Some((path, text))), exists, "{path}");
    }
}
