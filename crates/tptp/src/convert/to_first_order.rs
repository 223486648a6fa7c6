//! Expressions without theories and without formulas as terms, as a first-order problem.

use crate::quote_name;
use plica_logic::typed::{self, Expr, FunctionKind, Op, with_stack_guard};
use plica_logic::{
    Binder, Connective, Formula, FormulaNode, Junction, LogicContext, Problem, Sort, Statement,
    Symbol, SymbolKind, Term,
};

/// The statements have the indices and the names of the assertions, which must be lower words.
pub fn convert_to_first_order(source: &typed::Problem) -> Problem {
    let (signature, mut context) = (&source.signature, LogicContext::default());
    let sorts = Vec::from_iter(signature.sorts().map(|sort| match sort {
        typed::Sort::BOOL => Sort::BOOLEAN,
        _ if sort <= typed::Sort::INDIVIDUAL => Sort::INDIVIDUAL,
        _ => context.signature.add_sort(&quote_name(&signature[sort].name)),
    }));
    let symbols = Vec::from_iter(signature.functions().map(|function| {
        let info = &signature[function];
        let (name, kind) = match info.kind {
            FunctionKind::DistinctObject => (info.name.to_string(), SymbolKind::Distinct),
            _ => (quote_name(&info.name), SymbolKind::User),
        };
        let parameters = Vec::from_iter(info.parameters.iter().map(|sort| sorts[sort.index()]));
        context.signature.add(&name, &parameters, sorts[info.result.index()], kind)
    }));
    let (scope, variable_count, depth, max_depth) = Default::default();
    let bank = &source.bank;
    let mut converter =
        Converter { bank, context, sorts, symbols, scope, variable_count, depth, max_depth };
    let statements = Vec::from_iter(source.assertions.iter().map(|assertion| {
        converter.variable_count = 0;
        let (name, file) = (assertion.name.clone(), assertion.file.clone());
        let (role, formula) = (assertion.role, converter.convert_formula(assertion.formula));
        Statement { name, file, role, formula, is_clause: false, is_question: false }
    }));
    let (context, nesting_depth) = (converter.context, 2 * converter.max_depth);
    Problem { context, statements, nesting_depth, ..Problem::default() }
}

struct Converter<'a> {
    bank: &'a typed::ExprBank,
    context: LogicContext,
    /// By typed sort and function.
    sorts: Vec<Sort>,
    symbols: Vec<Symbol>,
    /// The variables in scope, outermost first.
    scope: Vec<Binder>,
    variable_count: u32,
    depth: usize,
    max_depth: usize,
}

impl Converter<'_> {
    fn convert_arguments<T>(&mut self, expr: Expr, convert: fn(&mut Self, Expr) -> T) -> Vec<T> {
        self.depth += 1;
        self.max_depth = self.max_depth.max(self.depth + self.scope.len());
        let arguments = self.bank.arguments(expr).iter();
        let converted = with_stack_guard(|| arguments.map(|&inner| convert(self, inner)).collect());
        self.depth -= 1;
        converted
    }

    fn convert_formula(&mut self, expr: Expr) -> Formula {
        let (bank, scope_length) = (self.bank, self.scope.len());
        let node = match bank.op(expr) {
            Op::Constant(value) => FormulaNode::Constant(value),
            Op::Not => FormulaNode::Not(self.convert_arguments(expr, Self::convert_formula)[0]),
            op @ (Op::And | Op::Or) => {
                let operands = self.convert_arguments(expr, Self::convert_formula);
                let junction = if op == Op::And { Junction::And } else { Junction::Or };
                return self.context.formulas.join(junction, &operands);
            }
            Op::Equal if bank.sort(bank.arguments(expr)[0]) == typed::Sort::BOOL => {
                let sides = self.convert_arguments(expr, Self::convert_formula);
                FormulaNode::Binary(Connective::Iff, sides[0], sides[1])
            }
            Op::Forall(_) => {
                for sort in bank.bound_sorts(expr) {
                    let sort = self.sorts[sort.index()];
                    self.scope.push(Binder { variable: self.variable_count, sort });
                    self.variable_count += 1;
                }
                let body = self.convert_arguments(expr, Self::convert_formula)[0];
                let binders = self.scope.split_off(scope_length);
                return self.context.formulas.add_universal_prefix(&binders, body);
            }
            _ => FormulaNode::Atom(self.convert_term(expr)),
        };
        self.context.formulas.add(node)
    }

    fn convert_term(&mut self, expr: Expr) -> Term {
        let (arguments, signature) =
            (self.convert_arguments(expr, Self::convert_term), &mut self.context.signature);
        let get_operand_sort = || self.sorts[self.bank.sort(self.bank.arguments(expr)[0]).index()];
        let symbol = match self.bank.op(expr) {
            Op::Variable(index) => {
                return Term::variable(self.scope[self.scope.len() - 1 - index as usize].variable);
            }
            Op::Apply(function) => self.symbols[function.index()],
            Op::Equal => signature.equality(get_operand_sort()),
            Op::Distinct => signature.add_distinct_predicate(get_operand_sort(), arguments.len()),
            op => unreachable!("{op:?} is not first-order"),
        };
        self.context.terms.apply(symbol, &arguments)
    }
}
