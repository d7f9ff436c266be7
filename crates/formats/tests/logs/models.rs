//! The model that each log names.

use crate::{events, read};

pub fn models(log: &str) -> Vec<String> {
    let mut models: Vec<_> = events(read(log)).into_iter().filter_map(|event| event.model).collect();
    models.dedup();
    models
}

#[test]
fn each_transcript_names_its_model() {
    let claude = r#"{"type":"assistant","message":{"model":"claude-a","content":"Hello."}}
        {"type":"assistant","message":{"model":"<synthetic>","content":"No response requested."}}"#;
    let codex = r#"{"type":"turn_context","payload":{"model":"gpt-a"}}
        {"type":"event_msg","payload":{"type":"agent_message","message":"Hello."}}"#;
    let gemini = r#"{"type":"gemini","id":"m1","content":"Hello.","model":"gemini-a"}"#;
    assert_eq!([claude, codex, gemini].map(models), [["claude-a"], ["gpt-a"], ["gemini-a"]]);
}

#[test]
fn a_model_lasts_until_it_is_changed_and_a_subagent_has_its_own() {
    let log = r#"{"type":"session.start","data":{"selectedModel":"first"}}
        {"type":"assistant.message","data":{"content":"One."}}
        {"type":"assistant.message","agentId":"a","data":{"content":"Two.","model":"small"}}
        {"type":"session.compaction_start","data":{"model":"summariser"}}
        {"type":"assistant.message","data":{"content":"Three."}}
        {"type":"session.model_change","data":{"newModel":"auto"}}
        {"type":"assistant.message","data":{"content":"Four."}}
        {"type":"assistant.message","data":{"content":"Five.","model":"chosen"}}"#;
    assert_eq!(models(log), ["first", "small", "first", "chosen"]);
    assert_eq!(events(read(log)).iter().filter(|event| event.model.is_some()).count(), 4);
}
