//! A person's verdicts and the judge's answers. The host keeps both files, and only ever appends to them.

use demur_sessions::{Answers, Verdicts};
use js_sys::Function;
use wasm_bindgen::prelude::*;

use crate::convert::{Thrown, accepts, parsed, thrown};
use crate::sessions::Sessions;

/// The names, in demur's home, of the file of verdicts and the file of the judge's answers.
#[wasm_bindgen(js_name = verdictFiles, unchecked_return_type = "[verdicts: string, answers: string]")]
pub fn verdict_files() -> Thrown<JsValue> {
    parsed(&[Verdicts::FILE, Answers::FILE])
}

/// How many dismissals of a rule call for the offer to keep it to nudges, for a host that has no projects.
#[wasm_bindgen(js_name = dismissalsForOffer)]
pub fn dismissals_for_offer() -> usize {
    Verdicts::OFTEN
}

#[wasm_bindgen]
impl Sessions {
    /// Takes the whole file of verdicts, and gives the lines that could not be used. No log is read again.
    #[wasm_bindgen(js_name = setVerdicts, unchecked_return_type = "Problem[]")]
    pub fn set_verdicts(&mut self, text: &str) -> Thrown<JsValue> {
        self.sessions.set_verdicts(Verdicts::parse(text));
        parsed(&self.sessions.verdicts().problems)
    }

    /// The text to append to that file, to dismiss a session's finding or to take the dismissal back.
    #[wasm_bindgen(js_name = verdictLine)]
    pub fn verdict_line(&self, key: &str, finding: &str, dismiss: bool) -> Option<String> {
        self.sessions.session(key)?.verdict_line(finding, dismiss)
    }

    /// The rules dismissed three times or more, in sessions that began in a folder that is `wanted`.
    #[wasm_bindgen(js_name = oftenDismissed, unchecked_return_type = "Rule[]")]
    pub fn often_dismissed(
        &self,
        #[wasm_bindgen(unchecked_param_type = "(cwd: string) => boolean")] wanted: &Function,
    ) -> Thrown<JsValue> {
        parsed(&self.sessions.verdicts().often_dismissed(|cwd| accepts(wanted, cwd)))
    }

    /// Takes the judge's command and the whole file of answers. With no command, no answer holds.
    #[wasm_bindgen(js_name = setAnswers)]
    pub fn set_answers(&mut self, command: Option<String>, text: Option<String>) {
        let answers = command.map(|command| Answers::parse(&command, &text.unwrap_or_default()));
        self.sessions.set_answers(answers.unwrap_or_default());
    }

    /// A key to give to `questions` for each set of logs that has some, and how many. It reads no log.
    #[wasm_bindgen(unchecked_return_type = "[key: string, count: number][]")]
    pub fn unasked(&self) -> Thrown<JsValue> {
        parsed(&self.sessions.unasked())
    }

    /// Reads the session's logs again, for the questions that have no answer yet.
    #[wasm_bindgen(unchecked_return_type = "Question[]")]
    pub fn questions(&self, key: &str) -> Thrown<JsValue> {
        parsed(&self.sessions.questions(&self.host, key))
    }

    /// Takes what the judge printed for a question's key, and gives the text to append to the file of answers. Throws
    /// if it is no answer.
    pub fn answer(&mut self, key: &str, output: &str) -> Thrown<String> {
        Ok(self.sessions.answer(key, Answers::read(output).map_err(thrown)?))
    }
}
