//! Tells a speaker's own paragraphs from what they pasted or quoted, line by line.

/// Lines at least this long that stop in mid-sentence were wrapped by a terminal.
const WRAP_WIDTH: usize = 60;
/// How much of a text's skipped middle is searched for an open code block.
const FENCE_REACH: usize = 64 * 1024;

/// Blocks that no person typed, and whether their content is worth keeping as a quotation.
const BLOCKS: [Block; 4] = [
    Block { open: "```", close: "```", kept: true },
    Block { open: "~~~", close: "~~~", kept: true },
    Block { open: "<demur>", close: "</demur>", kept: false },
    Block { open: "<system-reminder>", close: "</system-reminder>", kept: false },
];

struct Block {
    open: &'static str,
    close: &'static str,
    kept: bool,
}

pub enum Part<'a> {
    Own(&'a str),
    Quoted(&'a str),
}

/// The stretches of `source` to read: all of it, or its two ends.
pub fn windows(source: &str, head: usize, tail: usize) -> [&str; 2] {
    if source.len() <= head + tail {
        return [source, ""];
    }
    let boundary = |from: usize| (from..source.len()).find(|&at| source.is_char_boundary(at)).unwrap_or(source.len());
    let first = &source[..boundary(head)];
    if tail == 0 {
        return [first, ""];
    }
    let cut = boundary(source.len() - tail);
    let mut last = &source[cut..];
    // In a huge text, the fences that follow the cut are the only affordable clue.
    let counted = if cut <= FENCE_REACH { &source[..cut] } else { last };
    if counted.matches("```").count() % 2 == 1 {
        last = last.find("```").map_or("", |at| &last[at + 3..]);
    } else if let Some(at) = last.find('\n').or_else(|| last.find(". ")) {
        // Half a sentence can mean the opposite of the whole.
        last = if last[at + 1..].trim().is_empty() { last } else { &last[at + 1..] };
    }
    [first, last]
}

/// Cuts a window into paragraphs and quotations, dropping demur's own words.
pub fn parts(window: &str) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    let mut rest = window.trim_start();
    while !rest.is_empty() {
        if let Some(block) = BLOCKS.iter().find(|block| rest.starts_with(block.open)) {
            let inside = &rest[block.open.len()..];
            let end = inside.find(block.close).unwrap_or(inside.len());
            if block.kept {
                parts.push(Part::Quoted(&inside[..end]));
            }
            rest = inside.get(end + block.close.len()..).unwrap_or("").trim_start_matches('`');
        } else {
            let line = &rest[..line_end(rest)];
            if is_pasted(line) {
                parts.push(Part::Quoted(line));
            } else if let Some(quoted) = line.strip_prefix('>') {
                parts.push(Part::Quoted(quoted));
            } else if !line.starts_with("[demur]") {
                parts.push(Part::Own(without_bullet(line)));
            }
            rest = &rest[line.len()..];
        }
        rest = rest.trim_start();
    }
    parts
}

/// Where the line that opens `text` ends: past any wrapping, and before any block or advice.
fn line_end(text: &str) -> usize {
    let bytes = text.as_bytes();
    let (mut start, mut end) = (0, text.len());
    for newline in memchr::memchr_iter(b'\n', bytes) {
        let line = text[start..newline].trim_end();
        let wrapped = line.len() >= WRAP_WIDTH
            && line.ends_with(|last: char| last.is_ascii_alphabetic() || last == ',')
            && text[newline + 1..].trim_start_matches(' ').starts_with(|next: char| next.is_ascii_lowercase())
            && !is_pasted(line);
        if !wrapped {
            end = newline;
            break;
        }
        start = newline + 1;
    }
    let opens =
        |at: usize| text[at..].starts_with("[demur]") || BLOCKS.iter().any(|block| text[at..].starts_with(block.open));
    memchr::memchr3_iter(b'`', b'<', b'[', &bytes[..end]).find(|&at| at > 0 && opens(at)).unwrap_or(end)
}

fn without_bullet(line: &str) -> &str {
    let unnumbered = line.trim_start_matches(|first: char| first.is_ascii_digit());
    match unnumbered.as_bytes() {
        [b'.' | b')', b' ', ..] if line.len() - unnumbered.len() <= 2 => &unnumbered[1..],
        _ => line.trim_start_matches(['-', '#', '•', ' ']),
    }
}

/// Whether a line is code, a diff or a program's output, pasted without a fence.
fn is_pasted(line: &str) -> bool {
    const OPENINGS: [&str; 11] =
        ["$ ", "❯ ", "@@ ", "+++ ", "--- ", "+  ", "+\t", "-\t", "// ", "File \"", "Traceback ("];
    let line = line.trim_end();
    let is_frame = line.starts_with("at ")
        && line.ends_with(|last: char| last == ')' || last.is_ascii_digit())
        && line.contains(':');
    let is_statement = line.ends_with('{') || line.ends_with(");") || line == "}";
    is_frame || is_statement || OPENINGS.iter().any(|opening| line.starts_with(opening))
}
