//! The statements of a problem that needs lowering: each assertion as one ground atom.
//!
//! They give premise selection and content hashes the constants and the shape of each assertion,
//! whatever its types are. No engine searches them.

use super::create_statement;
use plica_logic::typed::{self, Expr, Op, with_stack_guard};
use plica_logic::{FormulaNode, LogicContext, Problem, Sort, Symbol, SymbolKind, Term};
use rustc_hash::FxHashMap;

/// Past so many visited nodes, the rest of an assertion is left out.
const MAX_NODE_COUNT: usize = 5000;

pub fn list_assertions(typed: &typed::Problem) -> Problem {
    let (context, symbols) = Default::default();
    let mut lister = Lister { typed, context, symbols, node_count: 0 };
    let signature = &mut lister.context.signature;
    let holds = signature.add("$holds", &[Sort::INDIVIDUAL], Sort::BOOLEAN, SymbolKind::User);
    let (mut statements, mut nesting_depth) = (Vec::new(), 0);
    for assertion in &typed.assertions {
        lister.node_count = 0;
        let term = lister.list_expr(assertion.formula);
        let atom = lister.context.terms.apply(holds, &[term]);
        let formula = lister.context.formulas.add(FormulaNode::Atom(atom));
        statements.push(create_statement(
            &assertion.name,
            &assertion.file,
            assertion.role,
            formula,
        ));
        nesting_depth = nesting_depth.max(lister.node_count.min(MAX_NODE_COUNT) + 2);
    }
    Problem { context: lister.context, statements, nesting_depth, ..Problem::default() }
}

struct Lister<'a> {
    typed: &'a typed::Problem,
    context: LogicContext,
    /// By name and arity.
    symbols: FxHashMap<(&'a str, usize), Symbol>,
    node_count: usize,
}

impl Lister<'_> {
    fn list_expr(&mut self, expr: Expr) -> Term {
        let typed::Problem { signature, bank, .. } = self.typed;
        self.node_count += 1;
        let name = match bank.op(expr) {
            Op::Apply(function) => &signature[function].name,
            Op::Variable(_) => "$variable",
            Op::Select => "$apply",
            Op::Not => "$not",
            Op::And => "$and",
            Op::Or => "$or",
            Op::Equal => "$equal",
            Op::Forall(_) => "$forall",
            Op::Lambda(_) => "$lambda",
            _ => "$defined",
        };
        let mut operands = Vec::new();
        for &argument in bank.arguments(expr) {
            if self.node_count < MAX_NODE_COUNT {
                operands.push(with_stack_guard(|| self.list_expr(argument)));
            }
        }
        let symbol = *self.symbols.entry((name, operands.len())).or_insert_with(|| {
            let sorts = vec![Sort::INDIVIDUAL; operands.len()];
            self.context.signature.add(name, &sorts, Sort::INDIVIDUAL, SymbolKind::User)
        });
        self.context.terms.apply(symbol, &operands)
    }
}
