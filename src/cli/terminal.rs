//! All that the command line prints. Results go to stdout; progress, warnings and errors to stderr.

use std::cell::RefCell;
use std::io::{self, Write};
use std::time::Duration;

use console::{Term, style};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::arguments::Output;
use crate::model::{Failure, Progress};

const COUNTED: &str = "{spinner:.green} {prefix:<14.bold} [{bar:30.cyan}] {human_pos}/{human_len} {elapsed} {wide_msg}";
const UNCOUNTED: &str = "{spinner:.green} {prefix:<14.bold} {elapsed}";

pub struct Terminal {
    output: Output,
    draws_bars: bool,
    /// The current stage. Its bar is hidden where lines are printed instead.
    bar: RefCell<Option<ProgressBar>>,
}

impl Terminal {
    pub fn new(output: Output) -> Self {
        let draws_bars = Term::stderr().is_term() && !console::is_dumb() && std::env::var_os("CI").is_none();
        Self { output, draws_bars, bar: RefCell::default() }
    }

    pub fn progress(&self, progress: Progress) {
        match progress {
            Progress::Stage { stage, done, total } if !self.output.quiet => self.advance(stage, done, total),
            Progress::Estimate { message } if !self.output.quiet => self.estimate(message),
            Progress::Warning { message } => {
                self.aside(&format!("{} {message}", style("warning:").for_stderr().yellow().bold()));
            }
            Progress::Detail { message } if self.output.verbose => self.aside(&message),
            Progress::Stage { .. } | Progress::Estimate { .. } | Progress::Detail { .. } => {}
        }
    }

    pub fn heading(&self, module: &str) {
        self.lines(&[style(module).bold().to_string()]);
    }

    /// What a command has to say, in both of its forms.
    pub fn result(&self, lines: &[String], json: &Value) {
        self.lines(lines);
        self.json(json);
    }

    pub fn lines(&self, lines: &[String]) {
        if !self.output.quiet {
            self.findings(lines);
        }
    }

    /// Lines that even `--quiet` shows.
    pub fn findings(&self, lines: &[String]) {
        self.end_stage();
        if !self.output.json {
            lines.iter().for_each(|line| self.answer(line));
        }
    }

    pub fn json(&self, value: &Value) {
        if self.output.json {
            self.answer(&value.to_string());
        }
    }

    /// A reader that has had enough, as `head` does, is no error.
    pub fn answer(&self, text: &str) {
        drop(writeln!(io::stdout(), "{text}"));
    }

    pub fn error(&self, error: &anyhow::Error) {
        self.end_stage();
        let Failure { cause, next_step } = as_failure(error);
        self.aside(&format!("{} {cause}\n{next_step}", style("error:").for_stderr().red().bold()));
    }

    fn advance(&self, stage: String, done: u64, total: u64) {
        if self.bar.borrow().as_ref().is_none_or(|bar| bar.prefix() != stage) {
            self.end_stage();
            if !self.draws_bars {
                self.aside(&format!("{stage}..."));
            }
            let bar = if self.draws_bars { ProgressBar::no_length() } else { ProgressBar::hidden() };
            bar.set_style(bar_style(UNCOUNTED));
            bar.set_prefix(stage);
            bar.enable_steady_tick(Duration::from_millis(100));
            self.bar.replace(Some(bar));
        }
        if let Some(bar) = self.bar.borrow().as_ref().filter(|_| total > 0) {
            if bar.length().is_none() {
                bar.set_style(bar_style(COUNTED));
            }
            bar.set_length(total);
            bar.set_position(done);
        }
    }

    fn estimate(&self, message: String) {
        match self.bar.borrow().as_ref().filter(|_| self.draws_bars) {
            Some(bar) => bar.set_message(message),
            None => self.aside(&format!("  {message}")),
        }
    }

    fn end_stage(&self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    fn aside(&self, text: &str) {
        let print = || drop(writeln!(io::stderr(), "{text}"));
        match self.bar.borrow().as_ref() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

pub fn error_as_json(error: &anyhow::Error) -> Value {
    let Failure { cause, next_step } = as_failure(error);
    json!({ "cause": cause, "nextStep": next_step })
}

fn as_failure(error: &anyhow::Error) -> Failure {
    let unforeseen =
        || Failure::new(format!("{error:#}"), "Run the command again with --verbose to see what led to it.");
    error.downcast_ref().cloned().unwrap_or_else(unforeseen)
}

fn bar_style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are valid").progress_chars("=> ")
}
