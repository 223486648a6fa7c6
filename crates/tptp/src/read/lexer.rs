//! The TPTP lexer.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    /// A lower word, a single-quoted name or a back-quoted word.
    Word,
    Variable,
    /// A word that starts with `$`.
    DollarWord,
    Number,
    /// A double-quoted distinct object.
    DistinctObject,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    Comma,
    Period,
    Colon,
    Not,
    And,
    Or,
    Implies,
    ImpliedBy,
    Iff,
    Xor,
    Nor,
    Nand,
    Equal,
    Unequal,
    Forall,
    Exists,
    Star,
    Arrow,
    /// `-->`
    SequentArrow,
    Minus,
    /// `@`
    Apply,
    /// Other punctuation of the polymorphic, extended and higher-order dialects.
    HigherOrderPunctuation,
    /// Punctuation that occurs only in unsupported dialects.
    UnsupportedPunctuation,
    /// A lexical error.
    Invalid(LexError),
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LexError {
    UnterminatedComment,
    UnterminatedQuote,
    InvalidEscape,
    EmptyName,
    InvalidEncoding,
    InvalidCharacter,
}

impl LexError {
    pub fn message(self) -> &'static str {
        match self {
            LexError::UnterminatedComment => "unterminated block comment",
            LexError::UnterminatedQuote => {
                "unterminated quote: expected a closing quote on the same line"
            }
            LexError::InvalidEscape => {
                "invalid escape: expected a backslash or the quote character after `\\`"
            }
            LexError::EmptyName => "a quoted name cannot be empty",
            LexError::InvalidEncoding => {
                "invalid encoding: expected UTF-8, or UTF-16 with a byte order mark"
            }
            LexError::InvalidCharacter => "invalid character outside quotes and comments",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: TokenKind,
    /// The lexeme. Redundant quotes around a lower word are removed.
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    pub position: usize,
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

pub(crate) fn is_lower_word(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_lowercase()) && text.bytes().all(is_word_byte)
}

/// The length of the longest prefix of `bytes` whose bytes all satisfy `predicate`.
#[inline]
fn count_prefix_bytes(bytes: &[u8], predicate: impl Fn(u8) -> bool) -> usize {
    bytes.iter().position(|&byte| !predicate(byte)).unwrap_or(bytes.len())
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, position: 0 }
    }

    #[inline]
    pub fn next(&mut self) -> Token<'a> {
        use TokenKind::*;
        self.skip_trivia();
        let start = self.position;
        let rest = &self.text.as_bytes()[start..];
        let (kind, length) = match rest {
            [] => (End, 0),
            [b'a'..=b'z', ..] => (Word, count_prefix_bytes(rest, is_word_byte)),
            [b'A'..=b'Z', ..] => (Variable, count_prefix_bytes(rest, is_word_byte)),
            [b'`', b'A'..=b'Z', ..] => (Word, 1 + count_prefix_bytes(&rest[1..], is_word_byte)),
            [b'(', ..] => (OpenParen, 1),
            [b')', ..] => (CloseParen, 1),
            [b',', ..] => (Comma, 1),
            [b'[', ..] => (OpenBracket, 1),
            [b']', ..] => (CloseBracket, 1),
            [b'.', ..] => (Period, 1),
            [b'&', ..] => (And, 1),
            [b'|', ..] => (Or, 1),
            [b'<', b'=', b'>', ..] => (Iff, 3),
            [b'<', b'~', b'>', ..] => (Xor, 3),
            [b'-', b'-', b'>', ..] => (SequentArrow, 3),
            [b'?', b'*', ..] | [b'=', b'=', ..] => (UnsupportedPunctuation, 2),
            [b'@', b'@', b'+' | b'-', ..] => (HigherOrderPunctuation, 3),
            [b'@', b'+' | b'-', b'0'..=b'9', ..] => (Apply, 1),
            [b'!', b'>' | b'!', ..]
            | [b'?', b'?', ..]
            | [b':', b'=', ..]
            | [b'@', b'+' | b'-' | b'=', ..] => (HigherOrderPunctuation, 2),
            [b'@', ..] => (Apply, 1),
            [b'^', ..] => (HigherOrderPunctuation, 1),
            [b'<', b'=', ..] => (ImpliedBy, 2),
            [b'=', b'>', ..] => (Implies, 2),
            [b'!', b'=', ..] => (Unequal, 2),
            [b'~', b'|', ..] => (Nor, 2),
            [b'~', b'&', ..] => (Nand, 2),
            [b':', ..] => (Colon, 1),
            [b'~', ..] => (Not, 1),
            [b'=', ..] => (Equal, 1),
            [b'!', ..] => (Forall, 1),
            [b'?', ..] => (Exists, 1),
            [b'*', ..] => (Star, 1),
            [b'>', ..] => (Arrow, 1),
            [b'$', ..] => {
                (DollarWord, count_prefix_bytes(rest, |byte| byte == b'$' || is_word_byte(byte)))
            }
            [b'0'..=b'9', ..] | [b'+' | b'-', b'0'..=b'9', ..] => (Number, measure_number(rest)),
            [b'-', ..] => (Minus, 1),
            [b'\'' | b'"', ..] => return self.lex_quoted(),
            [b'/', b'*', ..] => (Invalid(LexError::UnterminatedComment), 2),
            [b'{' | b'}' | b'<' | b'+' | b'#', ..] => (UnsupportedPunctuation, 1),
            _ => match self.text[start..].chars().next().unwrap_or_default() {
                c @ ('\0' | char::REPLACEMENT_CHARACTER) => {
                    (Invalid(LexError::InvalidEncoding), c.len_utf8())
                }
                c => (Invalid(LexError::InvalidCharacter), c.len_utf8()),
            },
        };
        self.consume_token(kind, length)
    }

    #[inline]
    fn consume_token(&mut self, kind: TokenKind, length: usize) -> Token<'a> {
        let start = self.position;
        self.position += length;
        Token { kind, text: &self.text[start..self.position], start }
    }

    /// Skips whitespace and comments.
    #[inline]
    fn skip_trivia(&mut self) {
        loop {
            let rest = &self.text.as_bytes()[self.position..];
            self.position += match rest {
                [b' ' | b'\t'..=b'\r', ..] => {
                    count_prefix_bytes(rest, |byte| matches!(byte, b' ' | b'\t'..=b'\r'))
                }
                [b'%', ..] => count_prefix_bytes(rest, |byte| byte != b'\n' && byte != b'\r'),
                [b'/', b'*', ..] => match self.text[self.position + 2..].find("*/") {
                    Some(comment_length) => comment_length + 4,
                    None => return,
                },
                // Pasted text can contain no-break spaces, and concatenated files interior byte
                // order marks.
                [0xC2, 0xA0, ..] => 2,
                [0xEF, 0xBB, 0xBF, ..] => 3,
                _ => return,
            }
        }
    }

    fn lex_quoted(&mut self) -> Token<'a> {
        let mut characters = self.text[self.position..].char_indices();
        let quote = characters.next().map_or('\'', |(_, quote)| quote);
        // Most names are plain ASCII, which needs no decoding.
        let is_plain =
            |byte: u8| matches!(byte, b' '..=b'~') && byte != b'\\' && char::from(byte) != quote;
        let content = characters.as_str().as_bytes();
        let plain_length = content.iter().take_while(|&&byte| is_plain(byte)).count();
        let length = loop {
            if content.get(plain_length) == Some(&(quote as u8)) {
                break plain_length + 2;
            }
            let error = match characters.next() {
                Some((offset, c)) if c == quote => break offset + 1,
                Some((_, '\\')) => match characters.next() {
                    Some((_, c)) if c == quote || c == '\\' => continue,
                    _ => LexError::InvalidEscape,
                },
                None | Some((_, '\n' | '\r')) => LexError::UnterminatedQuote,
                // Otherwise two names that differ only in undecodable bytes would be identified.
                Some((_, char::REPLACEMENT_CHARACTER)) => LexError::InvalidEncoding,
                Some(_) => continue,
            };
            return self.consume_token(TokenKind::Invalid(error), 1);
        };
        let token = self.consume_token(
            if quote == '"' { TokenKind::DistinctObject } else { TokenKind::Word },
            length,
        );
        match &token.text[1..length - 1] {
            _ if quote == '"' => token,
            "" => Token { kind: TokenKind::Invalid(LexError::EmptyName), ..token },
            unquoted if is_lower_word(unquoted) => {
                Token { text: unquoted, start: token.start + 1, ..token }
            }
            _ => token,
        }
    }
}

fn measure_number(bytes: &[u8]) -> usize {
    let skip_digits =
        |offset: usize| offset + count_prefix_bytes(&bytes[offset..], |byte| byte.is_ascii_digit());
    let mut end = skip_digits(1);
    match bytes[end..] {
        [b'/', b'0'..=b'9', ..] => return skip_digits(end + 1),
        [b'.', b'0'..=b'9', ..] => end = skip_digits(end + 1),
        _ => {}
    }
    match bytes[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] => skip_digits(end + 1),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => skip_digits(end + 2),
        _ => end,
    }
}
