//! Finds the calls in a code-mode script, where the model writes `await tools.exec_command({cmd: "ls"})`.
//! The log has its own record of each command and patch that ran. This is for the rest, and for older logs.

use demur_calls::patch_outline;
use demur_core::{ToolInput, json};

const MAX_CALLS: usize = 32;

/// Each tool that the script names, with its command or patch where that is written out.
pub(super) fn calls(script: &str) -> Vec<(&str, ToolInput)> {
    let calls = script.match_indices("tools.").filter_map(|(start, prefix)| {
        let after = &script[start + prefix.len()..];
        let (name, rest) =
            after.split_at(after.bytes().position(|byte| !byte.is_ascii_alphanumeric() && byte != b'_')?);
        let arguments = rest.strip_prefix('(').filter(|_| !name.is_empty())?;
        Some((name, input(name, script, script.len() - arguments.len()).unwrap_or_default()))
    });
    calls.take(MAX_CALLS).collect()
}

fn input(name: &str, script: &str, at: usize) -> Option<ToolInput> {
    let arguments = &script[at..];
    match name {
        "exec_command" => {
            let value = arguments.split_once("cmd")?.1.trim_start_matches(['"', '\'', ' ']).strip_prefix(':')?;
            Some(ToolInput::of("cmd", literal(value)?))
        }
        "apply_patch" => {
            // The patch is often put in a variable first.
            let earlier = || literal(script.get(script[..at].rfind("*** Begin Patch")?.checked_sub(1)?..)?);
            Some(ToolInput::of("command", patch_outline(&literal(arguments).or_else(earlier)?)))
        }
        _ => None,
    }
}

/// The JavaScript string that `source` begins with. It is respelt as a JSON string, which has the same escapes.
/// Any other backslash is kept.
fn literal(source: &str) -> Option<String> {
    let mut characters = source.trim_start().chars();
    let quote = characters.next().filter(|quote| matches!(quote, '"' | '\'' | '`'))?;
    let mut respelt = String::from('"');
    loop {
        match characters.next()? {
            end if end == quote => return json::parse(&(respelt + "\"")).ok(),
            '\\' => {
                let next = characters.next()?;
                let is_unit = characters.clone().take(4).filter(char::is_ascii_hexdigit).count() == 4;
                if "\"\\/bfnrt".contains(next) || next == 'u' && is_unit {
                    respelt.extend(['\\', next]);
                } else {
                    respelt.push_str(r"\\");
                    push_escaped(&mut respelt, next);
                }
            }
            plain => push_escaped(&mut respelt, plain),
        }
    }
}

fn push_escaped(respelt: &mut String, character: char) {
    if character == '"' || character < ' ' {
        respelt.push_str(&format!("\\u{:04x}", u32::from(character)));
    } else {
        respelt.push(character);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn keeps_an_unknown_escape_as_written() {
        assert_eq!(super::literal(r"'C:\Users\u12 \u00e9\n' + x").as_deref(), Some("C:\\Users\\u12 é\n"));
    }

    #[test]
    fn reads_commands_and_patches_in_any_quotes() {
        let script = "const patch = `*** Begin Patch\n*** Update File: a.rs\n-x\n*** End Patch`;\n\
                      await tools.apply_patch(patch); await tools.exec_command({ cmd: 'cat tools.rs' });\n\
                      await tools.update_plan({}); await tools.exec_command({\"cmd\":\"rg \\\"a b\\\"\"})";
        let calls = super::calls(script);
        let seen: Vec<_> =
            calls.iter().map(|(name, input)| (*name, input.text("cmd").or(input.text("command")))).collect();
        let patch = "*** Begin Patch\n*** Update File: a.rs\n*** End Patch\n";
        assert_eq!(
            seen,
            [
                ("apply_patch", Some(patch)),
                ("exec_command", Some("cat tools.rs")),
                ("update_plan", None),
                ("exec_command", Some("rg \"a b\""))
            ]
        );
    }
}
