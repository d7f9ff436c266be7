//! OpenCode's plugin, and its subagents.

use crate::install::{Check, HooksForm, Install, Problem, ReviewerForm, Shape, Trust};

pub(crate) const INSTALL: Option<&dyn Install> = Some(&Settings);

const SHAPE: Shape = Shape {
    program: "opencode",
    signs: &[],
    project_folder: ".opencode",
    hooks_file: "plugins/demur.js",
    hooks: HooksForm::Plugin(include_str!("plugin.js")),
    reviewer_extension: "md",
    reviewer: ReviewerForm::Markdown("mode: subagent\npermission:\n  edit: deny\n  bash: deny\n  task: deny"),
};

struct Settings;

impl Install for Settings {
    fn shape(&self) -> &'static Shape {
        &SHAPE
    }

    fn trust(&self, check: &mut Check) -> Trust {
        let machine = check.machine;
        if machine.variable("OPENCODE_PURE").is_some_and(|value| value == "1" || value.eq_ignore_ascii_case("true")) {
            let message = "OPENCODE_PURE is set, so OpenCode loads no plugin.";
            check.problems.push(Problem::action(message, "Unset it if you want demur to run."));
        }
        let example = check.path.with_extension("ts");
        if machine.text(&example).contains("demur-wasm") {
            let message = format!("{} also runs demur, so the agent is told everything twice.", machine.show(&example));
            check.problems.push(Problem::action(message, "Delete that file."));
        }
        Trust::NotNeeded
    }
}
