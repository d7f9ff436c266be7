//! What the text of a tool's result says: whether the call passed, made a file, or named some.

use demur_core::{ToolCall, sanitize};

use crate::json::Value;

const MAX_OUTPUT: usize = 2048;
const MAX_PATHS: usize = 256;
const MAX_PATH: usize = 512;

const CREATED: &[&str] = &["File created successfully", "Successfully created", "Created file"];
const SEARCH_TOOLS: &[&str] = &["grep", "glob", "rg", "grep_search", "search_file_content", "file_search"];

/// Fills in `created`, `paths` and `output` from a result's text, and `ok` if the text gives an exit code.
pub fn absorb(call: &mut ToolCall, text: &str) {
    if is_shell(call) {
        let (output, code) = shell_result(text);
        absorb_output(call, output);
        call.ok = code.map(|code| code == 0).or(call.ok);
    } else if is_search(call) {
        call.paths = paths(text);
    } else {
        call.created |= announces_new_file(text.as_bytes());
    }
}

/// As [`absorb`], without decoding the results that don't matter, such as a file that was read.
pub(crate) fn absorb_value(call: &mut ToolCall, result: Value) {
    if is_shell(call) || is_search(call) {
        absorb(call, &result.prose());
    } else {
        call.created |= announces_new_file(result.tag());
    }
}

/// Takes what a shell command printed, with none of the client's wrapping.
pub(crate) fn absorb_output(call: &mut ToolCall, output: &str) {
    let lines = call.input.argv().unwrap_or_default().iter().map(String::as_str).chain(call.input.command());
    let mut words = lines.flat_map(|line| line.as_bytes().split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'-'));
    if words.any(is_search_program) {
        call.paths = paths(output);
    }
    call.output = Some(tail(output.trim_end())).filter(|tail| !tail.is_empty()).map(Into::into);
}

/// Codex sends a patch as a `command`, and Copilot's editor tool has a `command` beside its `path`.
pub(crate) fn is_shell(call: &ToolCall) -> bool {
    (call.input.command().is_some() || call.input.argv().is_some())
        && !call.name.ends_with("patch")
        && call.input.text("path").is_none()
}

fn is_search(call: &ToolCall) -> bool {
    SEARCH_TOOLS.iter().any(|tool| tool.eq_ignore_ascii_case(&call.name))
}

fn is_search_program(word: &[u8]) -> bool {
    matches!(
        word,
        b"grep" | b"egrep" | b"fgrep" | b"rg" | b"ag" | b"ack" | b"sg" | b"findstr" | b"Select-String" | b"sls"
    )
}

fn announces_new_file(text: &[u8]) -> bool {
    CREATED.iter().any(|opening| text.starts_with(opening.as_bytes()))
}

/// The exit code that a client wrote around a command's output. One that the command itself printed is not taken.
pub fn exit_code(text: &str) -> Option<i32> {
    shell_result(text).1
}

/// The last 2 KB.
pub fn tail(text: &str) -> &str {
    sanitize::tail(text, MAX_OUTPUT)
}

/// The files that begin the lines of a search's output: `path`, `path:12:text`, or `File: path`.
pub fn paths(output: &str) -> Vec<String> {
    let mut paths: Vec<String> = Vec::new();
    for path in output.lines().filter_map(leading_path) {
        if !paths.iter().rev().any(|known| known == path) {
            paths.push(path.into());
            if paths.len() == MAX_PATHS {
                break;
            }
        }
    }
    paths
}

fn leading_path(line: &str) -> Option<&str> {
    let line = line.strip_prefix("File: ").unwrap_or(line);
    let drive = matches!(line.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', b'\\' | b'/', ..]);
    let skip = if drive { 2 } else { 0 };
    // Spaces are believed only in a full path; elsewhere they mean a line of prose or code.
    let spaces = drive || line.starts_with('/') && !line.starts_with("//");
    let ends = |byte: u8| match byte {
        b' ' => !spaces,
        _ => matches!(byte, ..b' ' | b':' | b'"' | b'<' | b'>' | b'|' | b'*' | b'?' | b';' | b'=' | b'`'),
    };
    let (path, rest) = line.split_at(line.bytes().skip(skip).position(ends).map_or(line.len(), |end| skip + end));
    if !matches!(rest.as_bytes(), [] | [b':', ..]) || path.len() > MAX_PATH {
        return None;
    }
    let is_word = |text: &str| {
        text.starts_with(|first: char| first.is_ascii_alphabetic())
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    let file = &path[path.bytes().rposition(|byte| byte == b'/' || byte == b'\\').map_or(0, |slash| slash + 1)..];
    let in_folder = file.len() < path.len();
    file.rsplit_once('.').map_or(in_folder && is_word(file), |(_, extension)| is_word(extension)).then_some(path)
}

/// Splits a shell tool's result into the command's own output and its exit code.
fn shell_result(text: &str) -> (&str, Option<i32>) {
    claude_result(text)
        .or_else(|| codex_result(text))
        .or_else(|| copilot_result(text))
        .or_else(|| gemini_result(text))
        .unwrap_or((text, None))
}

fn claude_result(text: &str) -> Option<(&str, Option<i32>)> {
    let rest = text.strip_prefix("Error: ").unwrap_or(text).strip_prefix("Exit code ")?;
    let (code, output) = rest.split_once('\n').unwrap_or((rest, ""));
    Some((output, Some(code.parse().ok()?)))
}

fn codex_result(text: &str) -> Option<(&str, Option<i32>)> {
    ["Chunk ID: ", "Exit code: ", "Wall time: "].iter().find(|opening| text.starts_with(**opening))?;
    let (header, output) = text.split_once("\nOutput:")?;
    let code = header
        .lines()
        .find_map(|line| line.strip_prefix("Process exited with code ").or(line.strip_prefix("Exit code: ")));
    Some((output.strip_prefix('\n').unwrap_or(output), code.and_then(|code| code.parse().ok())))
}

fn copilot_result(text: &str) -> Option<(&str, Option<i32>)> {
    let text = text.trim_end().strip_suffix('>')?;
    let (output, last) = text.rsplit_once('\n').unwrap_or(("", text));
    let (_, code) = last.strip_prefix('<')?.split_once(" with exit code ")?;
    Some((output, Some(code.parse().ok()?)))
}

/// Gemini gives the code only when it is not zero.
fn gemini_result(text: &str) -> Option<(&str, Option<i32>)> {
    let text = text.strip_prefix("<untrusted_context>\n").unwrap_or(text);
    let body =
        text.strip_prefix("Output: ").or_else(|| Some(text.strip_prefix("Command: ")?.split_once("\nOutput: ")?.1))?;
    let (mut output, _) =
        body.rsplit_once("\nProcess Group PGID: ").or(body.rsplit_once("\n</untrusted_context>")).unwrap_or((body, ""));
    let mut code = (output.len() < body.len()).then_some(0);
    while let Some((before, last)) = output.rsplit_once('\n') {
        match last.split_once(": ") {
            Some(("Exit Code", value)) => code = value.parse().ok().or(code),
            Some(("Signal", "(none)" | "0") | ("Error", "(none)") | ("Background PIDs", _)) => {}
            Some(("Signal", _)) => code = Some(-1),
            _ => break,
        }
        output = before;
    }
    Some((output, code))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unwraps_each_clients_shell_result() {
        for (text, expected) in [
            ("Exit code 2\nboom", ("boom", Some(2))),
            ("Chunk ID: 1\nProcess exited with code 0\nOutput:\nExit code: 3", ("Exit code: 3", Some(0))),
            ("Chunk ID: 1\nProcess running with session ID 7\nOutput:\n", ("", None)),
            ("boom\n<shellId: 1 completed with exit code 101>", ("boom", Some(101))),
            (
                "<untrusted_context>\nOutput: boom\nExit Code: 2\nProcess Group PGID: 9\n</untrusted_context>",
                ("boom", Some(2)),
            ),
            ("Output: fine\nProcess Group PGID: 9", ("fine", Some(0))),
            ("the child said\nExit code 1", ("the child said\nExit code 1", None)),
        ] {
            assert_eq!(shell_result(text), expected, "{text}");
        }
    }

    #[test]
    fn finds_the_files_in_a_search_and_no_code() {
        let output = "Found 3 files\nsrc/a.rs:1:use b.c;\nsrc/a.rs:9:x\n12:    a.b\n--\nFile: b.py\n\
                      C:\\my app\\c.ts:4:y\ndocker/Dockerfile:2:RUN\n// see a/b.rs\n1.5";
        assert_eq!(paths(output), ["src/a.rs", "b.py", "C:\\my app\\c.ts", "docker/Dockerfile"]);
    }

    #[test]
    fn the_tail_starts_on_a_whole_character() {
        assert_eq!(tail(&"€".repeat(1000)), "€".repeat(682));
    }
}
