//! A first-order problem as expressions, for the instantiation engine and its checker.

use crate::read::unquote;
use plica_logic::typed::{self, Assertion, Binder, Expr, FunctionKind, Op, with_stack_guard};
use plica_logic::{
    Connective, Formula, FormulaNode, Junction, LogicContext, Problem, Quantifier, Statement,
    SymbolKind, Term,
};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The problem's own expressions if it has theories, and else its statements as expressions.
pub fn get_typed_problem(problem: &Problem) -> Arc<typed::Problem> {
    if let Some(typed) = &problem.typed {
        return typed.clone();
    }
    let (source, mut target) = (&problem.context.signature, typed::Problem::default());
    let signature = target.signature_mut();
    let mut sorts = vec![typed::Sort::BOOL, typed::Sort::INDIVIDUAL];
    sorts.extend(source.sorts().skip(2).map(|sort| {
        signature.add_sort(&unquote(source.sort_name(sort)), typed::SortKind::Uninterpreted)
    }));
    let convert_symbol = |symbol| {
        let info = &source[symbol];
        let parameters: Vec<typed::Sort> =
            info.arguments.iter().map(|sort| sorts[sort.0 as usize]).collect();
        let kind = if info.kind == SymbolKind::Distinct {
            FunctionKind::DistinctObject
        } else {
            FunctionKind::Uninterpreted
        };
        match info.kind {
            SymbolKind::Equality => Op::Equal,
            _ if info.is_distinct_predicate() => Op::Distinct,
            _ => Op::Apply(signature.add_function(
                &unquote(&info.name),
                &parameters,
                sorts[info.result.0 as usize],
                kind,
            )),
        }
    };
    let operators = source.symbols().map(convert_symbol).collect();
    let mut converter = Converter {
        syntax: &problem.context,
        target,
        sorts,
        operators,
        variables: FxHashMap::default(),
        variable_count: 0,
    };
    for Statement { name, file, role, formula, .. } in &problem.statements {
        let formula = converter.convert_formula(*formula);
        converter.target.assertions.push(Assertion {
            name: unquote(name).into(),
            file: file.clone(),
            role: *role,
            formula,
        });
    }
    Arc::new(converter.target)
}

struct Converter<'a> {
    syntax: &'a LogicContext,
    target: typed::Problem,
    /// By first-order sort and symbol.
    sorts: Vec<typed::Sort>,
    operators: Vec<Op>,
    /// By variable, how many are bound above it, and its sort.
    variables: FxHashMap<u32, (usize, typed::Sort)>,
    variable_count: usize,
}

impl Converter<'_> {
    fn convert_formula(&mut self, mut formula: Formula) -> Expr {
        let (formulas, mut sorts) = (&self.syntax.formulas, Vec::new());
        let shape = formulas[formula];
        // A block of quantifiers becomes one, without a node for each prefix of it.
        while let (FormulaNode::Quantified(outer, ..), FormulaNode::Quantified(inner, binder, body)) =
            (shape, formulas[formula])
            && inner == outer
        {
            sorts.push(self.sorts[binder.sort.0 as usize]);
            self.variables.insert(binder.variable, (self.variable_count, sorts[sorts.len() - 1]));
            (formula, self.variable_count) = (body, self.variable_count + 1);
        }
        let children: Vec<Formula> =
            if sorts.is_empty() { formulas.children(formula).collect() } else { vec![formula] };
        let operands: Vec<Expr> = with_stack_guard(|| {
            children.into_iter().map(|child| self.convert_formula(child)).collect()
        });
        self.variable_count -= sorts.len();
        let bank = &mut self.target.bank;
        match shape {
            FormulaNode::Constant(value) => Expr::from(value),
            FormulaNode::Atom(atom) => self.convert_term(atom),
            FormulaNode::Not(_) => bank.not(operands[0]),
            FormulaNode::Junction(Junction::And, _) => bank.and(&operands),
            FormulaNode::Junction(Junction::Or, _) => bank.or(&operands),
            FormulaNode::Binary(Connective::Implies, ..) => {
                bank.implies(&operands[..1], operands[1])
            }
            FormulaNode::Binary(Connective::Iff, ..) => bank.equal(operands[0], operands[1]),
            FormulaNode::Quantified(quantifier, ..) => {
                let binder = Binder { sorts: sorts.into(), weight: Binder::DEFAULT_WEIGHT };
                bank.quantify(quantifier == Quantifier::Forall, binder, operands[0], &[])
            }
        }
    }

    fn convert_term(&mut self, term: Term) -> Expr {
        if let Some(variable) = term.as_variable() {
            let (level, sort) = self.variables[&variable];
            return self.target.bank.variable(self.variable_count - 1 - level, sort);
        }
        let terms = &self.syntax.terms;
        let arguments: Vec<Expr> = with_stack_guard(|| {
            terms.arguments(term).iter().map(|&inner| self.convert_term(inner)).collect()
        });
        let typed::Problem { signature, bank, .. } = &mut self.target;
        match self.operators[terms.head(term).index()] {
            Op::Apply(function) => bank.apply(signature, function, &arguments),
            Op::Equal => bank.equal(arguments[0], arguments[1]),
            _ => bank.distinct(&arguments),
        }
    }
}
