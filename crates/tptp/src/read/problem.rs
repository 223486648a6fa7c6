//! Reading problems: roles, and `include` directives with formula selections.

use super::lexer::Token;
use super::parser::{Dialect, Item, Parser, Result};
use super::symbol_table::SymbolTable;
use super::typed::check_well_founded;
use crate::write::get_role_keyword;
use crate::{MAX_INPUT_BYTES, ReadErrorKind, Source, wrap_typed_problem};
use plica_logic::typed::{self, Assertion};
use plica_logic::{Formula, Problem, Role, Spelling, Statement};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const DIALECTS: [&str; 4] = ["cnf", "fof", "tcf", "tff"];
const ROLES: [(&str, Role); 11] = [
    ("axiom", Role::Axiom),
    ("definition", Role::Axiom),
    ("lemma", Role::Axiom),
    ("theorem", Role::Axiom),
    ("corollary", Role::Axiom),
    ("plain", Role::Axiom),
    ("unknown", Role::Axiom),
    ("hypothesis", Role::Hypothesis),
    ("assumption", Role::Hypothesis),
    ("conjecture", Role::Conjecture),
    ("negated_conjecture", Role::NegatedConjecture),
];

const MAX_INCLUDE_DEPTH: usize = 100;
/// The bytes charged per include against `MAX_INPUT_BYTES`, which also bounds the include count.
const INCLUDE_OVERHEAD_BYTES: usize = 10_000;

/// An incremental problem reader. A clone continues from the same state, so shared axioms need to
/// be parsed only once.
#[derive(Clone, Default)]
pub struct Reader {
    symbol_table: SymbolTable,
    loader: FileLoader,
    /// All sources so far, which are reparsed if a later source needs a wider grammar.
    sources: Vec<Arc<Source>>,
}

#[derive(Clone, Default)]
struct FileLoader {
    statements: Vec<Statement>,
    subroles: BTreeMap<usize, Arc<str>>,
    spellings: FxHashMap<Formula, Spelling>,
    library: Option<PathBuf>,
    /// The includes being parsed, outermost first.
    include_stack: Vec<PathBuf>,
    /// Files included without a selection. Including one again has no effect.
    included_files: FxHashSet<PathBuf>,
    /// The formula selections of the open includes, with a flag for each name that has been found.
    selections: Vec<FxHashMap<String, bool>>,
    included_bytes: usize,
}

impl Reader {
    /// Creates a reader that resolves includes against the including file's directory, then against
    /// `library`.
    pub fn new(library: Option<PathBuf>) -> Self {
        Self { loader: FileLoader { library, ..FileLoader::default() }, ..Self::default() }
    }

    /// Adds the statements of a source and of its includes.
    pub fn read(mut self, source: Source) -> Result<Self> {
        let source = Arc::new(source);
        self.sources.push(source.clone());
        // Each of the three grammars includes the one before it, and is slower.
        let grammar_index = usize::from(self.symbol_table.typed.is_some())
            + usize::from(self.symbol_table.is_higher_order);
        let mut result = self.loader.load_source(&mut self.symbol_table, source);
        for needs_lowering in [false, true].into_iter().skip(grammar_index) {
            if !result.as_ref().is_err_and(|error| error.kind() == ReadErrorKind::Inappropriate) {
                break;
            }
            self = Self { sources: self.sources, ..Self::new(self.loader.library) };
            self.symbol_table.is_higher_order = needs_lowering;
            self.symbol_table.typed =
                Some(Box::new(typed::Problem { needs_lowering, ..typed::Problem::default() }));
            result = self.sources.iter().try_for_each(|source| {
                self.loader.load_source(&mut self.symbol_table, source.clone())
            });
        }
        result?;
        self.symbol_table.typed.as_deref().map_or(Ok(()), check_well_founded)?;
        Ok(self)
    }

    /// Returns the problem with all statements read so far.
    pub fn finish(self) -> Problem {
        // The implicit quantifiers of a clause add to the nesting depth of its terms.
        let depth = 2 * self.symbol_table.max_nesting_depth;
        let FileLoader { statements, subroles, spellings, .. } = self.loader;
        match self.symbol_table.typed {
            Some(typed) => Problem { subroles, ..wrap_typed_problem(Arc::from(typed)) },
            None => Problem {
                context: self.symbol_table.context,
                statements,
                subroles,
                spellings,
                nesting_depth: depth,
                typed: None,
            },
        }
    }
}

impl FileLoader {
    fn load_source(&mut self, symbol_table: &mut SymbolTable, source: Arc<Source>) -> Result<()> {
        let mut parser = Parser::new(&source, symbol_table);
        while let Some(item) = parser.parse_item(|name| self.select_name(name))? {
            match item {
                Item::Formula { keyword, name, role: role_token, subrole, formula, .. } => {
                    let (role_keyword, role) = resolve_role(&parser, role_token)?;
                    let text = parser.format_source_formula(&source.text).map(Arc::from);
                    let dialect = DIALECTS
                        .into_iter()
                        .find(|&entry| entry == keyword)
                        .expect("the parser accepts only the keywords in `DIALECTS`");
                    if text.is_some()
                        || parser.dialect == Dialect::Tff
                        || role_keyword != get_role_keyword(role)
                    {
                        self.spellings.insert(
                            formula,
                            Spelling { dialect, role: role_keyword, formula: text },
                        );
                    }
                    self.subroles.extend(subrole.map(|text| (self.statements.len(), text.into())));
                    self.statements.push(Statement {
                        name: name.text.into(),
                        file: source.name.clone(),
                        role,
                        formula,
                        is_clause: parser.dialect == Dialect::Cnf,
                        is_question: role_token.text == "question",
                    })
                }
                Item::TypedFormula { name, role, subrole, formula } => {
                    let (_, role) = resolve_role(&parser, role)?;
                    let assertions = &mut parser
                        .symbol_table
                        .typed
                        .as_mut()
                        .expect("a typed formula implies a typed problem")
                        .assertions;
                    self.subroles.extend(subrole.map(|text| (assertions.len(), text.into())));
                    assertions.push(Assertion {
                        name: unquote(name.text).into(),
                        file: source.name.clone(),
                        role,
                        formula,
                    });
                }
                Item::Include { path, names } => {
                    self.load_include(&mut parser, &source.directory, path, names)?
                }
                Item::Skipped => {}
            }
        }
        Ok(())
    }

    /// Whether every open selection contains `name`. Marks it as found, from the innermost
    /// selection outwards.
    fn select_name(&mut self, name: &str) -> bool {
        self.selections
            .iter_mut()
            .rev()
            .all(|names| names.get_mut(name).map(|is_found| *is_found = true).is_some())
    }

    fn load_include(
        &mut self,
        parser: &mut Parser,
        directory: &Path,
        name: Token,
        names: Option<Vec<Token>>,
    ) -> Result<()> {
        let input_error = |message: String| parser.error_at(ReadErrorKind::Input, name, message);
        let relative_path = unquote(name.text);
        let search_directories = std::iter::once(directory).chain(self.library.as_deref());
        let Some(path) = search_directories
            .map(|directory| directory.join(&*relative_path))
            .find(|path| path.is_file())
        else {
            return Err(input_error(match &self.library {
                Some(library) => format!(
                    "cannot find {relative_path} in this file's directory or under {}",
                    library.display()
                ),
                None => format!(
                    "cannot find {relative_path} in this file's directory, and TPTP is not set"
                ),
            }));
        };
        let canonical_path = path.canonicalize().unwrap_or_else(|_| path.clone());
        if self.include_stack.contains(&canonical_path) {
            return Err(input_error(format!("{relative_path} includes itself")));
        }
        if names.is_none()
            && self.selections.is_empty()
            && !self.included_files.insert(canonical_path.clone())
        {
            return Ok(());
        }
        let source = Source::open(&path).map_err(|cause| input_error(cause.to_string()))?;
        self.included_bytes += source.text.len() + INCLUDE_OVERHEAD_BYTES;
        if self.include_stack.len() == MAX_INCLUDE_DEPTH || self.included_bytes > MAX_INPUT_BYTES {
            return Err(input_error(format!(
                "includes exceed the limit of {MAX_INCLUDE_DEPTH} levels or 1 GiB"
            )));
        }

        self.include_stack.push(canonical_path);
        let build_selection =
            |names: &Vec<Token>| names.iter().map(|name| (name.text.to_owned(), false)).collect();
        self.selections.extend(names.as_ref().map(build_selection));
        self.load_source(parser.symbol_table, Arc::new(source))?;
        self.include_stack.pop();
        let Some(names) = names else { return Ok(()) };
        let is_found = self.selections.pop().unwrap_or_default();
        names.iter().find(|name| !is_found[name.text]).map_or(Ok(()), |&missing| {
            Err(parser.error_at(
                ReadErrorKind::Input,
                missing,
                format!("{relative_path} has no formula `{}`", missing.text),
            ))
        })
    }
}

/// Resolves a role token to the keyword that proofs print and its [`Role`].
fn resolve_role(parser: &Parser, role: Token) -> Result<(&'static str, Role)> {
    if let Some(entry) = ROLES.into_iter().find(|&(keyword, _)| keyword == role.text) {
        return Ok(entry);
    }
    match role.text {
        "question" => Ok(("conjecture", Role::Conjecture)),
        "interpretation" | "fi_domain" | "fi_functors" | "fi_predicates" => {
            Err(parser.unsupported_feature_error(role, "the language of models"))
        }
        other => Err(parser.error_at(
            ReadErrorKind::Input,
            role,
            format!("unknown formula role `{other}`"),
        )),
    }
}

/// Removes the TPTP quotes and escapes from `name`.
pub(crate) fn unquote(name: &str) -> Cow<'_, str> {
    let Some(quoted) = name.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) else {
        return name.into();
    };
    if !quoted.contains('\\') {
        return quoted.into();
    }
    quoted
        .split("\\\\")
        .map(|segment| segment.replace("\\'", "'"))
        .collect::<Vec<_>>()
        .join("\\")
        .into()
}
