//! Splitting a proof into its lines and their fields, without parsing the formulas.

use super::lexer::{Lexer, TokenKind};
use std::ops::Range;

/// The byte ranges of one `keyword(name, role, formula, source, ...).`
pub struct ItemSpans {
    pub keyword: Range<usize>,
    /// The comma-separated fields between the brackets. There are at least three.
    pub fields: Vec<Range<usize>>,
}

/// The items of `text`, or the byte range of the first token that fits none.
pub fn scan_items(text: &str) -> Result<Vec<ItemSpans>, Range<usize>> {
    let (mut lexer, mut items) = (Lexer::new(text), Vec::new());
    loop {
        let keyword = lexer.next();
        let opening = match keyword.kind {
            TokenKind::End => return Ok(items),
            TokenKind::Word => lexer.next(),
            _ => return Err(keyword.span()),
        };
        (opening.kind == TokenKind::OpenParen).then_some(()).ok_or(opening.span())?;
        let (mut fields, mut field_start, mut depth) = (Vec::new(), opening.span().end, 1_usize);
        while depth > 0 {
            let token = lexer.next();
            match token.kind {
                TokenKind::OpenParen | TokenKind::OpenBracket => depth += 1,
                TokenKind::CloseParen | TokenKind::CloseBracket => depth -= 1,
                TokenKind::End | TokenKind::Invalid(_) => return Err(token.span()),
                _ => {}
            }
            if depth == 0 || (depth == 1 && token.kind == TokenKind::Comma) {
                fields.push(std::mem::replace(&mut field_start, token.span().end)..token.start);
            }
        }
        let period = lexer.next();
        (period.kind == TokenKind::Period && fields.len() >= 3)
            .then_some(())
            .ok_or(period.span())?;
        items.push(ItemSpans { keyword: keyword.span(), fields });
    }
}

impl ItemSpans {
    /// The first token of the field with `index`, as the lexer spells it, or else `""`.
    pub fn find_first_token<'a>(&self, text: &'a str, index: usize) -> &'a str {
        self.fields.get(index).map_or("", |range| Lexer::new(&text[range.clone()]).next().text)
    }

    /// Whether it is a declaration of a sort.
    pub fn is_sort_declaration(&self, text: &str) -> bool {
        let mut lexer = Lexer::new(&text[self.fields[2].clone()]);
        let [_, _, kind] = [(); 3].map(|()| lexer.next());
        kind.text == "$tType"
    }

    /// The item with another `role`, and with `annotations` after its formula.
    pub fn format_with(&self, text: &str, role: &str, annotations: &str) -> String {
        let [keyword, name, formula] =
            [&self.keyword, &self.fields[0], &self.fields[2]].map(|range| &text[range.clone()]);
        format!("{keyword}({name}, {role},{formula}{annotations}).\n")
    }

    /// The whole item, as a line.
    pub fn format(&self, text: &str) -> String {
        let end = self.fields[self.fields.len() - 1].end;
        format!("{}).\n", &text[self.keyword.start..end])
    }
}
