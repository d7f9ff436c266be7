use demur_core::{Body, Event, redact};

#[test]
fn keys_are_masked_in_prompts_and_replies() {
    let bodies = |text: &str| [Body::Prompt { text: text.into() }, Body::Reply { text: text.into(), late: false }];
    assert_eq!(bodies("token=hunter2").map(|body| redact::event(Event::new(body)).body), bodies("token=[masked]"));
}

#[test]
fn a_huge_prompt_keeps_its_start_and_end() {
    let event = redact::event(Event::new(Body::Prompt { text: format!("start {} end", "é".repeat(100_000)) }));
    let Body::Prompt { text } = &event.body else { panic!("not a prompt") };
    assert!(text.starts_with("start é") && text.ends_with("é end") && text.contains("[…]") && text.len() <= 32 * 1024);
}
