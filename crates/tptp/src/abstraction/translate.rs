//! From expressions to first-order formulas. Conditional terms and formulas in argument position get definitions.

use plica_logic::typed::{self, Expr, ExprBank, FunctionKind, Op, with_stack_guard};
use plica_logic::{
    Binder, Connective, Formula, FormulaNode, Junction, LogicContext, Quantifier, Rational, Role,
    Sort, Symbol, SymbolKind, Term,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// A closed formula of this size that has several parents gets a name.
const MIN_NAMED_SIZE: u32 = 50;
/// Past so many visited nodes, the rest of a statement is replaced by new constants.
const MAX_NODE_COUNT: usize = 200_000;
/// A wider `distinct` is replaced by a new constant.
const MAX_DISTINCT_ARGUMENTS: usize = 60;

/// The parts of the theories that the translated statements use.
#[derive(Default)]
pub struct Usage {
    pub sorts: BTreeSet<typed::Sort>,
    /// With the sort of their first argument.
    pub operators: FxHashSet<(Op, typed::Sort)>,
    pub numerals: BTreeSet<(typed::Sort, Rational)>,
}

pub struct Translator<'a> {
    signature: &'a typed::Signature,
    pub context: LogicContext,
    pub usage: Usage,
    pub max_depth: usize,
    /// Whether sums are flattened and their numerals added up, which would make their axioms trivial.
    pub normalizes_sums: bool,
    pub sorts: FxHashMap<typed::Sort, Sort>,
    /// By operator, and the sorts of its first argument and its result.
    pub symbols: FxHashMap<(Op, typed::Sort, typed::Sort), Symbol>,
    pub numerals: FxHashMap<(typed::Sort, Rational), Term>,
    /// By expression of the present bank, saturating.
    parent_counts: Vec<u8>,
    statement: StatementState,
}

#[derive(Default)]
struct StatementState {
    /// The variables in scope, outermost first.
    scope: Vec<Binder>,
    variable_count: u32,
    node_count: usize,
    depth: usize,
    definitions: Vec<Formula>,
    closed_terms: FxHashMap<Expr, Term>,
    named_formulas: FxHashMap<Expr, Formula>,
}

impl<'a> Translator<'a> {
    pub fn new(signature: &'a typed::Signature) -> Self {
        let (context, usage, sorts, symbols, numerals, parent_counts, statement) =
            Default::default();
        Self {
            signature,
            context,
            usage,
            max_depth: 0,
            normalizes_sums: true,
            sorts,
            symbols,
            numerals,
            parent_counts,
            statement,
        }
    }

    /// Prepares for statements from `bank`.
    pub fn begin_bank(&mut self, bank: &ExprBank) {
        self.parent_counts = vec![0; bank.expr_count()];
        for index in 0..bank.expr_count() {
            for argument in bank.arguments(Expr::from_index(index)) {
                let count = &mut self.parent_counts[argument.index()];
                *count = count.saturating_add(1);
            }
        }
    }

    /// The formula together with the definitions that it needs.
    pub fn translate_statement(&mut self, bank: &ExprBank, expr: Expr, role: Role) -> Formula {
        self.statement = StatementState::default();
        let formula = self.translate_formula(bank, expr);
        let (formulas, definitions) = (&mut self.context.formulas, &mut self.statement.definitions);
        if role == Role::Conjecture && !definitions.is_empty() {
            let assumption = formulas.join(Junction::And, definitions);
            return formulas.add(FormulaNode::Binary(Connective::Implies, assumption, formula));
        }
        definitions.push(formula);
        formulas.join(Junction::And, definitions)
    }

    /// The sort of terms, which for truth values is an ordinary sort.
    fn translate_sort(&mut self, sort: typed::Sort) -> Sort {
        *self.sorts.entry(sort).or_insert_with(|| {
            self.usage.sorts.insert(sort);
            match sort {
                typed::Sort::INDIVIDUAL => Sort::INDIVIDUAL,
                _ => self.context.signature.add_sort(&format!("'{}'", self.signature[sort].name)),
            }
        })
    }

    /// Runs `translate` one level deeper, unless the statement has grown too large.
    fn descend<T>(&mut self, translate: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.statement.node_count += 1;
        (self.statement.node_count <= MAX_NODE_COUNT).then(|| {
            self.statement.depth += 2;
            self.max_depth = self.max_depth.max(self.statement.depth + self.statement.scope.len());
            let result = with_stack_guard(|| translate(self));
            self.statement.depth -= 2;
            result
        })
    }

    fn create_constant(&mut self, sort: Sort) -> Term {
        let symbol = self.context.signature.add_fresh(&[], sort, SymbolKind::User);
        self.context.terms.apply(symbol, &[])
    }

    fn create_proposition(&mut self) -> Formula {
        let atom = self.create_constant(Sort::BOOLEAN);
        self.add(FormulaNode::Atom(atom))
    }

    fn add(&mut self, node: FormulaNode) -> Formula {
        self.context.formulas.add(node)
    }

    fn build_equation(&mut self, sort: typed::Sort, sides: [Term; 2]) -> Formula {
        let sort = self.translate_sort(sort);
        let atom = self.context.terms.apply(self.context.signature.equality(sort), &sides);
        self.add(FormulaNode::Atom(atom))
    }

    /// `build` is called for each polarity, since no subformula may have two parents.
    fn build_conditional(
        &mut self,
        bank: &ExprBank,
        condition: Expr,
        mut build: impl FnMut(&mut Self, bool) -> Formula,
    ) -> Formula {
        let cases = [true, false].map(|holds| {
            let guard = self.translate_formula(bank, condition);
            let guard = self.context.formulas.apply_polarity(guard, holds);
            let branch = build(self, holds);
            self.add(FormulaNode::Binary(Connective::Implies, guard, branch))
        });
        self.context.formulas.join(Junction::And, &cases)
    }

    fn translate_formula(&mut self, bank: &ExprBank, expr: Expr) -> Formula {
        if let Some(&name) = self.statement.named_formulas.get(&expr) {
            return name;
        }
        let Some(formula) = self.descend(|this| this.translate_connective(bank, expr)) else {
            return self.create_proposition();
        };
        let is_shared = self.parent_counts[expr.index()] > 1 && bank.size(expr) >= MIN_NAMED_SIZE;
        if !is_shared || !bank.is_closed(expr) || self.statement.depth == 0 {
            return formula;
        }
        let name = self.create_proposition();
        let definition = self.add(FormulaNode::Binary(Connective::Iff, name, formula));
        self.statement.definitions.push(definition);
        self.statement.named_formulas.insert(expr, name);
        name
    }

    fn translate_connective(&mut self, bank: &ExprBank, expr: Expr) -> Formula {
        let (op, arguments) = (bank.op(expr), bank.arguments(expr));
        let is_variable = |&side: &Expr| matches!(bank.op(side), Op::Variable(_));
        match op {
            Op::Constant(value) => self.add(FormulaNode::Constant(value)),
            Op::Not => {
                let operand = self.translate_formula(bank, arguments[0]);
                self.add(FormulaNode::Not(operand))
            }
            Op::And | Op::Or => {
                let translate = |&operand: &Expr| self.translate_formula(bank, operand);
                let operands: Vec<Formula> = arguments.iter().map(translate).collect();
                let junction = if op == Op::And { Junction::And } else { Junction::Or };
                self.context.formulas.join(junction, &operands)
            }
            Op::Ite => self.build_conditional(bank, arguments[0], |this, holds| {
                this.translate_formula(bank, arguments[2 - usize::from(holds)])
            }),
            Op::Equal
                if bank.sort(arguments[0]) == typed::Sort::BOOL
                    && !arguments.iter().any(is_variable) =>
            {
                let [left, right] =
                    bank.operands(expr).map(|side| self.translate_formula(bank, side));
                self.add(FormulaNode::Binary(Connective::Iff, left, right))
            }
            Op::Equal => {
                let sides = bank.operands(expr).map(|side| self.translate_term(bank, side));
                self.build_equation(bank.sort(arguments[0]), sides)
            }
            Op::Distinct if arguments.len() > MAX_DISTINCT_ARGUMENTS => self.create_proposition(),
            Op::Distinct => {
                let (terms, mut equations) = (self.translate_terms(bank, arguments), Vec::new());
                for (index, &right) in terms.iter().enumerate() {
                    for &left in &terms[..index] {
                        equations.push(self.build_equation(bank.sort(arguments[0]), [left, right]));
                    }
                }
                let some_equal = self.context.formulas.join(Junction::Or, &equations);
                self.add(FormulaNode::Not(some_equal))
            }
            Op::Forall(_) => self.translate_quantifier(bank, expr),
            Op::LessEqual
                if let [Some(a), Some(b)] = bank.operands(expr).map(|e| bank.as_number(e)) =>
            {
                self.add(FormulaNode::Constant(a <= b))
            }
            _ if is_predicate(self.signature, bank, expr) => {
                let atom = self.translate_application(bank, expr);
                self.add(FormulaNode::Atom(atom))
            }
            _ => {
                let sides = [expr, Expr::TRUE].map(|side| self.translate_term(bank, side));
                self.build_equation(typed::Sort::BOOL, sides)
            }
        }
    }

    fn create_binder(&mut self, sort: Sort) -> Binder {
        self.statement.variable_count += 1;
        Binder { variable: self.statement.variable_count - 1, sort }
    }

    fn translate_quantifier(&mut self, bank: &ExprBank, expr: Expr) -> Formula {
        let scope_length = self.statement.scope.len();
        for &sort in bank.bound_sorts(expr) {
            let sort = self.translate_sort(sort);
            let binder = self.create_binder(sort);
            self.statement.scope.push(binder);
        }
        let body = self.translate_formula(bank, bank.arguments(expr)[0]);
        let binders = self.statement.scope.split_off(scope_length);
        let quantify =
            |body, binder| self.add(FormulaNode::Quantified(Quantifier::Forall, binder, body));
        binders.into_iter().rev().fold(body, quantify)
    }

    fn translate_terms(&mut self, bank: &ExprBank, terms: &[Expr]) -> Vec<Term> {
        terms.iter().map(|&term| self.translate_term(bank, term)).collect()
    }

    fn translate_term(&mut self, bank: &ExprBank, expr: Expr) -> Term {
        if let Some(&term) = self.statement.closed_terms.get(&expr) {
            return term;
        }
        let sort = bank.sort(expr);
        let translated = self.descend(|this| match bank.op(expr) {
            Op::Variable(index) => Term::variable(
                this.statement.scope[this.statement.scope.len() - 1 - index as usize].variable,
            ),
            Op::Number(_) => {
                this.intern_numeral(sort, bank.as_number(expr).expect("it is a numeral"))
            }
            Op::Constant(value) => this.intern_numeral(sort, &Rational::from(i64::from(value))),
            Op::Add => this.translate_sum(bank, expr),
            Op::Apply(_) | Op::Select if !is_predicate(this.signature, bank, expr) => {
                this.translate_application(bank, expr)
            }
            op if op == Op::Ite || sort == typed::Sort::BOOL => this.define_term(bank, expr),
            _ => this.translate_application(bank, expr),
        });
        let sort = self.translate_sort(sort);
        let term = translated.unwrap_or_else(|| self.create_constant(sort));
        if bank.is_closed(expr) && bank.size(expr) > 2 {
            self.statement.closed_terms.insert(expr, term);
        }
        term
    }

    /// Truth values are the numerals 0 and 1 of their sort.
    fn intern_numeral(&mut self, sort: typed::Sort, value: &Rational) -> Term {
        let (key, target_sort) = ((sort, value.clone()), self.translate_sort(sort));
        *self.numerals.entry(key.clone()).or_insert_with(|| {
            let name = format!("\"{value}:{}\"", self.signature[sort].name);
            let symbol = self.context.signature.add(&name, &[], target_sort, SymbolKind::Distinct);
            self.usage.numerals.insert(key);
            self.context.terms.apply(symbol, &[])
        })
    }

    /// Nested sums become one, with their numerals added up and last.
    fn translate_sum(&mut self, bank: &ExprBank, expr: Expr) -> Term {
        let (sort, mut constant, mut addends) = (bank.sort(expr), Rational::ZERO, Vec::new());
        let mut pending: Vec<Expr> = bank.arguments(expr).iter().rev().copied().collect();
        while let Some(addend) = pending.pop() {
            self.statement.node_count += 1;
            let is_normalized = self.normalizes_sums && self.statement.node_count < MAX_NODE_COUNT;
            match (bank.op(addend), bank.as_number(addend)) {
                (Op::Add, _) if is_normalized => {
                    pending.extend(bank.arguments(addend).iter().rev())
                }
                (_, Some(value)) if is_normalized => constant += value,
                _ => addends.push(self.translate_term(bank, addend)),
            }
        }
        if !constant.is_zero() || addends.is_empty() {
            addends.push(self.intern_numeral(sort, &constant));
        }
        self.max_depth = self.max_depth.max(self.statement.depth + addends.len());
        let symbol = self.intern_symbol(Op::Add, &[sort; 2], sort, false);
        let add = |sum, addend| self.context.terms.apply(symbol, &[sum, addend]);
        addends.into_iter().reduce(add).expect("there is an addend")
    }

    fn translate_application(&mut self, bank: &ExprBank, expr: Expr) -> Term {
        let arguments = self.translate_terms(bank, bank.arguments(expr));
        let sorts: Vec<typed::Sort> =
            bank.arguments(expr).iter().map(|&term| bank.sort(term)).collect();
        let is_predicate = is_predicate(self.signature, bank, expr);
        let symbol = self.intern_symbol(bank.op(expr), &sorts, bank.sort(expr), is_predicate);
        self.context.terms.apply(symbol, &arguments)
    }

    fn intern_symbol(
        &mut self,
        op: Op,
        parameters: &[typed::Sort],
        result: typed::Sort,
        is_predicate: bool,
    ) -> Symbol {
        let first_sort = parameters.first().copied().unwrap_or(result);
        if let Some(&symbol) = self.symbols.get(&(op, first_sort, result)) {
            return symbol;
        }
        let (name, kind) = match op {
            Op::Apply(function)
                if self.signature[function].kind == FunctionKind::DistinctObject =>
            {
                (self.signature[function].name.to_string(), SymbolKind::Distinct)
            }
            Op::Apply(function) => (self.signature[function].base_name().into(), SymbolKind::User),
            _ => {
                let [from, to] = [first_sort, result].map(|sort| &self.signature[sort].name);
                (format!("${op:?}:{from}:{to}"), SymbolKind::User)
            }
        };
        let parameters: Vec<Sort> =
            parameters.iter().map(|&sort| self.translate_sort(sort)).collect();
        let result_sort = if is_predicate { Sort::BOOLEAN } else { self.translate_sort(result) };
        let symbol = self.context.signature.add(&name, &parameters, result_sort, kind);
        self.usage.operators.insert((op, first_sort));
        self.symbols.insert((op, first_sort, result), symbol);
        symbol
    }

    /// A new function of the free variables, defined as a conditional term or as a formula's truth value.
    fn define_term(&mut self, bank: &ExprBank, expr: Expr) -> Term {
        let (sort, scope_length) = (bank.sort(expr), self.statement.scope.len());
        let positions: Vec<usize> = (bank.collect_free_variables(expr).into_keys().rev())
            .map(|index| scope_length - 1 - index as usize)
            .collect();
        let outer: Vec<Binder> =
            positions.iter().map(|&position| self.statement.scope[position]).collect();
        let parameters: Vec<Sort> = outer.iter().map(|binder| binder.sort).collect();
        let result_sort = self.translate_sort(sort);
        let symbol = self.context.signature.add_fresh(&parameters, result_sort, SymbolKind::User);
        // The definition stands outside the quantifiers, with variables of its own.
        let renamed: Vec<Binder> =
            parameters.iter().map(|&sort| self.create_binder(sort)).collect();
        let [use_term, defined_term] = [&outer, &renamed].map(|binders| {
            let variables: Vec<Term> =
                binders.iter().map(|binder| Term::variable(binder.variable)).collect();
            self.context.terms.apply(symbol, &variables)
        });
        let mut scope = self.statement.scope.clone();
        positions.iter().zip(&renamed).for_each(|(&position, &binder)| scope[position] = binder);
        let outer_scope = std::mem::replace(&mut self.statement.scope, scope);
        let [condition, then, otherwise] = if bank.op(expr) == Op::Ite {
            bank.operands(expr)
        } else {
            [expr, Expr::TRUE, Expr::FALSE]
        };
        let body = self.build_conditional(bank, condition, |this, holds| {
            let value = this.translate_term(bank, if holds { then } else { otherwise });
            this.build_equation(sort, [defined_term, value])
        });
        self.statement.scope = outer_scope;
        let definition = self.context.formulas.add_universal_prefix(&renamed, body);
        self.statement.definitions.push(definition);
        use_term
    }
}

/// Selectors and array reads with a truth value stay terms, as their axioms have them in equations.
fn is_predicate(signature: &typed::Signature, bank: &ExprBank, expr: Expr) -> bool {
    match bank.op(expr) {
        Op::Apply(function) => {
            bank.sort(expr) == typed::Sort::BOOL
                && !matches!(signature[function].kind, FunctionKind::Selector { .. })
        }
        op => op == Op::LessEqual,
    }
}
