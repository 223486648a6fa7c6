//! The parser state, token helpers, and the grammar of top-level items.

use super::annotation::Annotations;
use super::lexer::{Lexer, Token, TokenKind};
use super::spelling::SpellingLog;
use super::symbol_table::SymbolTable;
use super::typed::TypedParser;
use crate::source::SourceSpan;
use crate::{Error, ReadErrorKind, Source};
use plica_logic::typed::Expr;
use plica_logic::{Binder, Formula, MAX_NESTING, Sort, Term};
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub(super) type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Dialect {
    Cnf,
    Fof,
    Tff,
    Thf,
}

/// A top-level item of a TPTP file.
pub(super) enum Item<'a> {
    Include {
        path: Token<'a>,
        names: Option<Vec<Token<'a>>>,
    },
    Formula {
        /// `cnf`, `fof`, `tcf` or `tff`.
        keyword: &'a str,
        name: Token<'a>,
        role: Token<'a>,
        /// The source text of the subrole, including the leading `-`.
        subrole: Option<&'a str>,
        formula: Formula,
        annotations: Annotations,
    },
    /// A formula of a problem with theories.
    TypedFormula {
        name: Token<'a>,
        role: Token<'a>,
        subrole: Option<&'a str>,
        formula: Expr,
    },
    /// A type declaration, or a formula that an include's selection excludes.
    Skipped,
}

pub(super) struct Parser<'a> {
    source: &'a Arc<Source>,
    lexer: Lexer<'a>,
    pub token: Token<'a>,
    pub symbol_table: &'a mut SymbolTable,
    pub dialect: Dialect,
    pub scope: FxHashMap<&'a str, Binder>,
    /// The variable names of the current statement, indexed by variable number.
    pub variable_names: Vec<&'a str>,
    /// The stack of parsed arguments of all unfinished applications.
    pub arguments: Vec<(Term, Sort, Token<'a>)>,
    /// Whether the current formula is part of a sequent.
    pub is_in_sequent: bool,
    pub spelling_log: SpellingLog,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a Arc<Source>, symbol_table: &'a mut SymbolTable) -> Self {
        let mut lexer = Lexer::new(&source.text);
        Self {
            source,
            token: lexer.next(),
            lexer,
            symbol_table,
            dialect: Dialect::Fof,
            scope: FxHashMap::default(),
            variable_names: Vec::new(),
            arguments: Vec::new(),
            is_in_sequent: false,
            spelling_log: SpellingLog::default(),
            depth: 0,
        }
    }

    /// Parses the next item. Skips a formula whose name does not satisfy `name_filter`.
    pub fn parse_item(
        &mut self,
        name_filter: impl FnOnce(&str) -> bool,
    ) -> Result<Option<Item<'a>>> {
        let item = match (self.token.kind, self.token.text) {
            (TokenKind::End, _) => return Ok(None),
            (TokenKind::Word, "include") => self.parse_include()?,
            (TokenKind::Word, "cnf") => self.parse_annotated_formula(Dialect::Cnf, name_filter)?,
            (TokenKind::Word, "fof") => self.parse_annotated_formula(Dialect::Fof, name_filter)?,
            (TokenKind::Word, "tff" | "tcf") => {
                self.parse_annotated_formula(Dialect::Tff, name_filter)?
            }
            (TokenKind::Word, "thf") if self.symbol_table.is_higher_order => {
                self.parse_annotated_formula(Dialect::Thf, name_filter)?
            }
            (TokenKind::Word, "thf") => {
                return Err(self.unsupported_feature_error(self.token, "higher-order logic"));
            }
            (TokenKind::Word, "tpi") => {
                return Err(self.unsupported_feature_error(self.token, "the process language"));
            }
            _ => return Err(self.unexpected_token_error("`cnf`, `fof`, `tff`, `thf` or `include`")),
        };
        self.expect(TokenKind::CloseParen, "`)`")?;
        self.expect(TokenKind::Period, "`.`")?;
        Ok(Some(item))
    }

    fn parse_include(&mut self) -> Result<Item<'a>> {
        self.advance();
        self.expect(TokenKind::OpenParen, "`(`")?;
        let path = self.expect(TokenKind::Word, "a file name in single quotes")?;
        let mut names = None;
        if self.accept(TokenKind::Comma) && !self.accept(TokenKind::Star) {
            self.expect(TokenKind::OpenBracket, "`[`")?;
            names = Some(self.parse_separated(TokenKind::Comma, Self::parse_name)?);
            self.expect(TokenKind::CloseBracket, "`,` or `]`")?;
        }
        if self.token.kind == TokenKind::Comma {
            return Err(self.unsupported_feature_error(self.token, "a name space"));
        }
        Ok(Item::Include { path, names })
    }

    fn parse_annotated_formula(
        &mut self,
        dialect: Dialect,
        name_filter: impl FnOnce(&str) -> bool,
    ) -> Result<Item<'a>> {
        self.dialect = dialect;
        self.variable_names.clear();
        let keyword = self.advance().text;
        self.expect(TokenKind::OpenParen, "`(`")?;
        let name = self.parse_name()?;
        self.expect(TokenKind::Comma, "`,`")?;
        let role = self.expect(TokenKind::Word, "a role such as `axiom`")?;
        let subrole = self.parse_subrole()?;
        let comma = self.expect(TokenKind::Comma, "`,`")?;
        let is_selected = name_filter(name.text);
        if role.text != "logic"
            && let Some(mut problem) = self.symbol_table.typed.take()
        {
            let mut typed = TypedParser::new(self, &mut problem);
            let mut item = Item::Skipped;
            if role.text == "type" && dialect >= Dialect::Tff {
                typed.parse_declaration(subrole)?;
            } else if is_selected {
                item = Item::TypedFormula {
                    name,
                    role,
                    subrole,
                    formula: typed.parse_closed_formula()?,
                };
            }
            self.symbol_table.typed = Some(problem);
            if !is_selected || self.token.kind == TokenKind::Comma {
                self.skip_to_close()?;
            }
            return Ok(item);
        }
        let formula = match (is_selected, role.text) {
            (_, "type") if subrole.is_some() => {
                let message = "a subrole of `type`, as for a datatype, is not supported".to_owned();
                return Err(self.error_at(ReadErrorKind::Inappropriate, role, message));
            }
            (_, "type") if dialect == Dialect::Tff => self.parse_declaration().map(|()| None)?,
            (false, _) => self.skip_to_close().map(|()| None)?,
            (_, "logic") => return Err(self.unsupported_feature_error(role, "non-classical logic")),
            _ => Some(self.parse_closed_formula()?),
        };
        self.spelling_log.span = comma.span().end..self.token.start;
        let mut annotations = Annotations::default();
        while self.accept(TokenKind::Comma) {
            self.parse_general_term(&mut annotations)?;
        }
        Ok(formula.map_or(Item::Skipped, |formula| Item::Formula {
            keyword,
            name,
            role,
            subrole,
            formula,
            annotations,
        }))
    }

    pub fn parse_subrole(&mut self) -> Result<Option<&'a str>> {
        let first = self.token;
        // The lexer treats `-` before a digit as the sign of a number.
        let is_number = first.kind == TokenKind::Number && first.text.starts_with('-');
        if !is_number && !self.accept(TokenKind::Minus) {
            return Ok(None);
        }
        self.parse_general_term(&mut Annotations::default())?;
        Ok(Some(&self.source.text[first.start..self.token.start]))
    }

    /// Continues at the byte `offset`, which is between two tokens.
    pub fn seek(&mut self, offset: usize) {
        self.lexer.position = offset;
        self.advance();
    }

    /// The current token and those after it, without consuming them.
    pub fn peek_tokens(&self) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let mut lexer = self.lexer.clone();
        std::iter::successors(Some(self.token), move |token| {
            (!matches!(token.kind, TokenKind::End | TokenKind::Invalid(_))).then(|| lexer.next())
        })
    }

    pub fn parse_name(&mut self) -> Result<Token<'a>> {
        match self.token.kind {
            TokenKind::Word | TokenKind::Number => Ok(self.advance()),
            _ => {
                Err(self
                    .unexpected_token_error("a name (a lowercase word, a quoted word or a number)"))
            }
        }
    }

    /// Advances to the parenthesis that closes the innermost open one.
    pub fn skip_to_close(&mut self) -> Result<()> {
        let mut open_count = 0_usize;
        loop {
            match self.token.kind {
                TokenKind::CloseParen if open_count == 0 => return Ok(()),
                TokenKind::CloseParen => open_count -= 1,
                TokenKind::OpenParen => open_count += 1,
                TokenKind::End | TokenKind::Invalid(_) => {
                    return Err(self.unexpected_token_error("`)`"));
                }
                _ => {}
            }
            self.advance();
        }
    }

    #[inline]
    pub fn advance(&mut self) -> Token<'a> {
        std::mem::replace(&mut self.token, self.lexer.next())
    }

    #[inline]
    pub fn accept(&mut self, kind: TokenKind) -> bool {
        let is_present = self.token.kind == kind;
        if is_present {
            self.advance();
        }
        is_present
    }

    #[inline]
    pub fn expect(&mut self, kind: TokenKind, expected: &str) -> Result<Token<'a>> {
        if self.token.kind == kind {
            Ok(self.advance())
        } else {
            Err(self.unexpected_token_error(expected))
        }
    }

    /// Consumes tokens with these texts.
    pub fn expect_texts(&mut self, texts: &[&str]) -> Result<()> {
        for text in texts {
            if self.token.text != *text {
                return Err(self.unexpected_token_error(&format!("`{text}`")));
            }
            self.advance();
        }
        Ok(())
    }

    /// Parses one or more items delimited by `separator`.
    pub fn parse_separated<T>(
        &mut self,
        separator: TokenKind,
        mut parse: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = vec![parse(self)?];
        while self.accept(separator) {
            items.push(parse(self)?);
        }
        Ok(items)
    }

    /// Calls `parse` with the nesting depth increased by `levels`, growing the stack if necessary.
    #[inline]
    pub fn parse_nested<T>(
        &mut self,
        levels: usize,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.depth += levels;
        if self.depth > MAX_NESTING {
            let message = format!("nesting depth exceeds the limit of {MAX_NESTING} levels");
            return Err(self.error_at(ReadErrorKind::Input, self.token, message));
        }
        self.symbol_table.max_nesting_depth = self.symbol_table.max_nesting_depth.max(self.depth);
        let result = stacker::maybe_grow(256 << 10, 4 << 20, || parse(self));
        self.depth -= levels;
        result
    }

    pub fn get_source_span(&self, token: Token) -> SourceSpan {
        SourceSpan { source: self.source.clone(), range: token.span() }
    }

    #[cold]
    pub fn error_at(&self, kind: ReadErrorKind, token: Token, message: String) -> Error {
        Error::new(kind, message).with_span(&self.get_source_span(token), "here")
    }

    #[cold]
    pub fn unsupported_feature_error(&self, token: Token, feature: &str) -> Error {
        let message = format!("`{}` belongs to {feature}, which is not supported", token.text);
        self.error_at(ReadErrorKind::Inappropriate, token, message)
    }

    #[cold]
    pub fn unexpected_token_error(&self, expected: &str) -> Error {
        let message = match self.token.kind {
            TokenKind::UnsupportedPunctuation if self.dialect >= Dialect::Tff => {
                return self
                    .unsupported_feature_error(self.token, "a non-classical or subtyped dialect");
            }
            TokenKind::SequentArrow if self.symbol_table.is_higher_order => {
                return self.unsupported_feature_error(self.token, "a typed sequent");
            }
            TokenKind::Apply | TokenKind::HigherOrderPunctuation
                if self.dialect == Dialect::Tff && !self.symbol_table.is_higher_order =>
            {
                return self
                    .unsupported_feature_error(self.token, "a polymorphic or extended dialect");
            }
            TokenKind::Invalid(error) => error.message().to_owned(),
            TokenKind::End => format!("expected {expected}, found end of file"),
            _ => format!("expected {expected}, found `{}`", self.token.text),
        };
        self.error_at(ReadErrorKind::Syntax, self.token, message)
    }
}
