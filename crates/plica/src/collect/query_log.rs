//! The commands of a session that its next `check-sat` depends on.

use crate::scan::smtlib::{parse_command_name, skip_trivia};
use plica_smtlib::{Command, CommandText};
use std::io;
use std::path::PathBuf;

const GLOBAL_DECLARATIONS: &str = "(set-option :global-declarations true)\n";

struct Entry {
    /// The number of open assertion levels.
    level: u64,
    /// The comment lines since the previous entry.
    comments: String,
    text: String,
    /// An `assert` may declare a name with `:named`.
    may_declare: bool,
}

/// Writes each query as a script of its own, from the text of the commands in the open scopes.
///
/// Comments are kept, since verifiers name the source file in them, and `learn` holds out whole
/// programs by that. They do not count in the file's name, so an identical query is stored once.
pub struct QueryLog {
    directory: PathBuf,
    entries: Vec<Entry>,
    /// The comment lines since the last entry or query.
    pending_comments: String,
    has_global_declarations: bool,
    /// Whether an entry is a closed scope whose declarations are global.
    has_closed_scope: bool,
}

impl QueryLog {
    pub fn new(directory: PathBuf) -> Self {
        Self {
            directory,
            entries: Vec::new(),
            pending_comments: String::new(),
            has_global_declarations: false,
            has_closed_scope: false,
        }
    }

    /// Records `command`, after which `level` levels are open. `parsed` is `None` if it was rejected.
    pub fn record(
        &mut self,
        command: &CommandText,
        parsed: Option<&Command>,
        level: u64,
    ) -> io::Result<()> {
        let name = parse_command_name(command);
        let body = skip_trivia(&command.text);
        let trivia = &command.text[..command.text.len() - body.len()];
        if let Some(start) = trivia.find(';') {
            self.pending_comments.extend([trivia[start..].trim_end(), "\n"]);
        }
        let format_text = || body.to_owned() + "\n";
        match parsed {
            Some(Command::CheckSat(_)) => return self.write_query(&format_text()),
            Some(Command::Reset) => *self = Self::new(std::mem::take(&mut self.directory)),
            Some(Command::Pop) if name == "reset-assertions" => self.close_scope(0, level),
            Some(Command::Pop) => {
                self.close_scope(self.entries.partition_point(|entry| entry.level <= level), level)
            }
            Some(Command::SetOption(keyword, value)) if keyword.starts_with(":global-decl") => {
                self.has_global_declarations = value == "true";
            }
            // `:status` holds for one query only.
            Some(_) if matches!(name, "push" | "set-info") => {}
            None if name.starts_with("get-") || name.starts_with("set-") => {}
            // A rejected command is kept, since it may be valid for another solver.
            Some(Command::Declaration | Command::Assertion) | None => {
                let text = format_text();
                let may_declare = name != "assert" || text.contains(":named");
                let comments = std::mem::take(&mut self.pending_comments);
                self.entries.push(Entry { level, comments, text, may_declare });
            }
            Some(_) => {}
        }
        Ok(())
    }

    /// Removes the entries from index `start`, except for global declarations, which move to `level`.
    fn close_scope(&mut self, start: usize, level: u64) {
        let closed = self.entries.drain(start..);
        let kept = closed.filter(|entry| entry.may_declare && self.has_global_declarations);
        let text: String = kept.map(|entry| entry.text).collect();
        if !text.is_empty() {
            self.has_closed_scope = true;
            let text = format!("(push 1)\n{text}(pop 1)\n");
            self.entries.push(Entry { level, comments: String::new(), text, may_declare: true });
        }
    }

    fn write_query(&mut self, query: &str) -> io::Result<()> {
        let header = if self.has_closed_scope { GLOBAL_DECLARATIONS } else { "" };
        let commands = self.entries.iter().map(|entry| &*entry.text);
        let key: String = [header].into_iter().chain(commands).chain([query]).collect();
        let mut text = header.to_owned();
        text.extend(self.entries.iter().flat_map(|entry| [&*entry.comments, &*entry.text]));
        text.extend([&*std::mem::take(&mut self.pending_comments), query]);
        super::store_text(&key, &text, "smt2", &self.directory).map(drop)
    }
}
