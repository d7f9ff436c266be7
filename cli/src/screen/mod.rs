//! Text for a terminal. It is always coloured, and the stream removes the colours where they are not wanted.

mod finding;

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use demur_core::{Finding, Level, StatusLevel};
use demur_history::words::{client_title, shown};
use demur_sessions::{Problem, Session};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub use self::finding::label;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
const CALM: Style = AnsiColor::Green.on_default().bold();

/// Enough to be unique among a person's findings, and few enough to type.
const SHORT_ID_CHARS: usize = 8;

pub struct Screen<'a> {
    out: Box<dyn Write + 'a>,
    /// None in a pipe or a file, where a sentence stays on one line for a search to find.
    width: Option<usize>,
    is_blank: bool,
}

impl<'a> Screen<'a> {
    pub fn new(out: impl Write + 'a, width: Option<usize>) -> Self {
        Self { out: Box::new(out), width, is_blank: true }
    }

    pub fn stdout() -> Self {
        let width = console::Term::stdout().size_checked().map(|(_, columns)| usize::from(columns).max(40));
        Self::new(anstream::stdout().lock(), width)
    }

    /// A line that is not wrapped, such as a table's row or a command to copy.
    pub fn line(&mut self, text: &str) -> io::Result<()> {
        self.is_blank = false;
        writeln!(self.out, "{text}")
    }

    /// An empty line, unless nothing is above it.
    pub fn gap(&mut self) -> io::Result<()> {
        if self.is_blank { Ok(()) } else { writeln!(self.out) }
    }

    pub fn heading(&mut self, text: &str) -> io::Result<()> {
        self.gap()?;
        self.line(&styled(BOLD, text))
    }

    pub fn say(&mut self, text: &str) -> io::Result<()> {
        self.hang("", text)
    }

    /// Wraps `text` to the right of `lead`. A word stays whole, so that a path or a rule's name can be copied.
    pub fn hang(&mut self, lead: &str, text: &str) -> io::Result<()> {
        let indent = " ".repeat(console::measure_text_width(lead));
        let layout = textwrap::Options::new(self.width.unwrap_or(usize::MAX))
            .initial_indent(lead)
            .subsequent_indent(&indent)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        self.line(&textwrap::fill(text, layout))
    }
}

/// Tells of a fault on standard error.
pub fn complain(fault: &str) {
    let _ = writeln!(io::stderr(), "demur: {fault}");
}

/// A bar on standard error, which is drawn only on a terminal. `figures` is the template of what follows the bar.
pub fn progress(title: &str, figures: &str, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{title} {{wide_bar}} {figures}, {{eta}} left"));
    let bar = ProgressBar::new(total)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear);
    bar.tick();
    bar
}

pub fn styled(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

pub fn calm(text: &str) -> String {
    styled(CALM, text)
}

pub fn coloured(level: Level, text: &str) -> String {
    let style = match level {
        Level::Note => AnsiColor::Cyan.on_default(),
        Level::Warn => AnsiColor::Yellow.on_default().bold(),
        Level::Escalate => AnsiColor::Red.on_default().bold(),
    };
    styled(style, text)
}

pub fn status_label(level: StatusLevel) -> String {
    match level {
        StatusLevel::Ok => calm("ok"),
        StatusLevel::Warn => coloured(Level::Warn, "warn"),
        StatusLevel::Escalate => coloured(Level::Escalate, "escalate"),
    }
}

pub fn short_id(finding: &Finding) -> &str {
    demur_core::sanitize::head(&finding.id, SHORT_ID_CHARS)
}

pub fn session_name(session: &Session) -> String {
    format!("{} session {}", client_title(&session.client), shown(&session.id))
}

pub fn problem(problem: &Problem) -> String {
    let line = problem.line.map(|line| format!(":{line}")).unwrap_or_default();
    format!("{}{line}: {}", shown(&problem.source), shown(&problem.message))
}
