//! The two things that a report is written on: a terminal, and Markdown.

use std::io::{self, Write};

use console::{Alignment, measure_text_width, pad_str, strip_ansi_codes};

use crate::screen::{DIM, Screen, styled};

/// What a pull request shows of a code block without scrolling.
const MARKDOWN_WIDTH: usize = 100;

pub type Draw<'a> = &'a dyn Fn(&mut Screen) -> io::Result<()>;

pub trait Sheet {
    fn heading(&mut self, text: &str) -> io::Result<()>;

    /// demur's own sentences, with nothing from a log in them.
    fn paragraph(&mut self, sentences: &[String]) -> io::Result<()>;

    /// The first row is the headings. Only the first column may come from a log.
    fn table(&mut self, rows: &[Vec<String>]) -> io::Result<()>;

    /// Anything else that quotes a log.
    fn quote(&mut self, draw: Draw) -> io::Result<()>;
}

impl Sheet for Screen<'_> {
    fn heading(&mut self, text: &str) -> io::Result<()> {
        Screen::heading(self, text)
    }

    fn paragraph(&mut self, sentences: &[String]) -> io::Result<()> {
        self.gap()?;
        sentences.iter().try_for_each(|sentence| self.say(sentence))
    }

    fn table(&mut self, rows: &[Vec<String>]) -> io::Result<()> {
        let width = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or_default();
        let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
        self.gap()?;
        for (number, row) in rows.iter().enumerate() {
            let side = |column| if column == 0 { Alignment::Left } else { Alignment::Right };
            let cells = row.iter().enumerate().map(|(column, cell)| pad_str(cell, widths[column], side(column), None));
            let line = cells.collect::<Vec<_>>().join("  ");
            self.line(&if number == 0 { styled(DIM, &line) } else { line })?;
        }
        Ok(())
    }

    fn quote(&mut self, draw: Draw) -> io::Result<()> {
        draw(self)
    }
}

/// Text from a log is only ever written as code, where no host makes a link, a mention or HTML of it.
pub struct Markdown<W>(pub W);

impl<W: Write> Sheet for Markdown<W> {
    fn heading(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.0, "### {text}\n")
    }

    fn paragraph(&mut self, sentences: &[String]) -> io::Result<()> {
        writeln!(self.0, "{}\n", strip_ansi_codes(&sentences.join("\n")))
    }

    fn table(&mut self, rows: &[Vec<String>]) -> io::Result<()> {
        let (headings, rows) = (&rows[0], &rows[1..]);
        writeln!(self.0, "| {} |\n|---|{}", headings.join(" | "), "--:|".repeat(headings.len() - 1))?;
        for row in rows {
            // Renderers disagree on how a pipe is escaped, so one that looks like it stands in.
            let (label, fence) = (row[0].replace('|', "¦"), fence(&row[0], 1));
            let pad = if fence.len() > 1 { " " } else { "" };
            writeln!(self.0, "| {fence}{pad}{label}{pad}{fence} | {} |", row[1..].join(" | "))?;
        }
        writeln!(self.0)
    }

    fn quote(&mut self, draw: Draw) -> io::Result<()> {
        let mut bytes = Vec::new();
        draw(&mut Screen::new(&mut bytes, Some(MARKDOWN_WIDTH)))?;
        let text = textwrap::dedent(&strip_ansi_codes(&String::from_utf8_lossy(&bytes)));
        let fence = fence(&text, 3);
        writeln!(self.0, "{fence}text\n{text}{fence}\n")
    }
}

/// More backticks than `text` has in a row, and at least `fewest`.
fn fence(text: &str, fewest: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    "`".repeat(fewest.max(longest + 1))
}
