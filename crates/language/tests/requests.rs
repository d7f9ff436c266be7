use demur_language::request::{Request, Topic, read};

fn request(prompt: &str) -> Option<Request> {
    read(prompt, &[])
}

fn heading_of(prompt: &str) -> &'static str {
    match request(prompt).map(|request| request.topic) {
        Some(Topic::Judgement) => "critical-reviewer",
        Some(Topic::Risk) => "pre-mortem",
        None => "nowhere",
    }
}

#[test]
fn each_example_routes_as_its_heading_says() {
    let (mut expected, mut wrong) = ("", Vec::new());
    for line in include_str!("requests.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.strip_prefix('[').and_then(|heading| heading.strip_suffix(']')) {
            Some(heading) => expected = heading,
            None if heading_of(line) == expected => {}
            None => wrong.push((expected, line)),
        }
    }
    assert_eq!((wrong, expected), (vec![], "nowhere"));
}

#[test]
fn the_persons_own_reviewer_is_noticed() {
    for prompt in [
        "/security-review",
        "review this with the payments-expert agent",
        "@\"architect (agent)\" what do you think?",
        "does this look right? run /deep-review on it",
    ] {
        assert_eq!(request(prompt).map(|request| request.own_reviewer), Some(true), "{prompt}");
    }
    for prompt in ["review this", "use the critical-reviewer agent on the diff", "/merge"] {
        assert_eq!(request(prompt).map(|request| request.own_reviewer), Some(false), "{prompt}");
    }
}
