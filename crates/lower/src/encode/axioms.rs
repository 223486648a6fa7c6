//! The definitions of first-order symbols, and the axioms of the logic that a problem needs.

use super::Encoder;
use super::symbols::{Symbol, SymbolKind};
use crate::candidates::Candidate;
use crate::derivation::Fact;
use plica_logic::Role;
use plica_logic::higher::Axiom;
use plica_logic::typed::{Builtin, Expr, Function, Op, Sort};
use rustc_hash::FxHashSet;

/// Definitions can need further symbols without end, so no more than this many are defined.
const MAX_SYMBOL_COUNT: usize = 200_000;

impl Encoder {
    pub(super) fn add_candidate(&mut self, candidate: &Candidate) {
        self.intern_symbol(candidate.term, candidate.parameter_count, SymbolKind::Candidate);
    }

    pub(super) fn add_definitions_and_axioms(&mut self) {
        let (mut symbol_count, mut sort_count, mut axioms) = (0, 0, FxHashSet::default());
        loop {
            if let Some((&symbol, &(function, kind))) = self.symbols.get_index(symbol_count)
                && symbol_count < MAX_SYMBOL_COUNT
            {
                symbol_count += 1;
                self.define_symbol(symbol, function, kind);
                for (axiom, types) in self.list_builtin_axioms(symbol, kind) {
                    if axioms.insert((axiom, types.clone())) {
                        self.add_builtin_axiom(axiom, types);
                    }
                }
            } else if let Some(&sort) = self.argument_sorts.get_index(sort_count) {
                sort_count += 1;
                self.add_extensionality(sort);
            } else {
                break;
            }
        }
        if symbol_count == MAX_SYMBOL_COUNT {
            self.derivation.lose_completeness("symbol count");
        }
    }

    fn define_symbol(
        &mut self,
        Symbol { meaning, arity, .. }: Symbol,
        function: Function,
        kind: SymbolKind,
    ) {
        let context = &self.derivation.context;
        let (mut sorts, result) = context.split_sort(meaning);
        let is_constant = matches!(context.bank.op(meaning), Op::Apply(_));
        let is_boolean_term = self.is_plain && arity == sorts.len() && result == Sort::BOOL;
        match kind {
            SymbolKind::Predicate | SymbolKind::Apply | SymbolKind::Conditional => return,
            _ if is_constant && !is_boolean_term => {
                let constant_arity = self.get_arity(meaning);
                if arity == constant_arity {
                    return;
                }
                // A chain through each arity makes the partial applications equal to each other too.
                sorts.truncate(if arity < constant_arity { arity + 1 } else { arity });
            }
            SymbolKind::Constant if !is_constant => return,
            _ => {}
        }
        let context = &mut self.derivation.context;
        let (body, variables) =
            (context.call_on_variables(meaning, &sorts), context.bank.variables(&sorts));
        let (_, sort) = context.signature.split_function_sort(context.bank.sort(meaning), arity);
        let is_formula = context.bank.sort(body) == Sort::BOOL;
        let body = context.simplify(body);
        let right = match is_formula {
            true => {
                let body = self.expander.expand(context, body, None);
                self.encode_formula(body)
            }
            false => self.encode_term(body),
        };
        let variables = self.encode_all(&variables, Self::encode_term);
        let closure = self.bank.apply(&self.signature, function, &variables[..arity]);
        let left =
            self.apply_function(closure, sort, &variables[arity..], is_formula && self.is_plain);
        let equation = match right {
            Expr::FALSE | Expr::TRUE => self.bank.signed(left, right == Expr::TRUE),
            _ => self.bank.equal(left, right),
        };
        // Without a trigger, the engine also infers one from the body, which brings in the closure.
        let triggers = if kind == SymbolKind::Closure { &[left][..] } else { &[] };
        let definition = self.bind_variables(&sorts, equation, triggers);
        self.statements.push((definition, None));
    }

    /// The axioms of `symbol`, each with its types.
    fn list_builtin_axioms(&self, symbol: Symbol, kind: SymbolKind) -> Vec<(Axiom, Vec<Sort>)> {
        let context = &self.derivation.context;
        if kind == SymbolKind::Conditional {
            return vec![(Axiom::Conditional, vec![context.split_sort(symbol.meaning).0[1]])];
        }
        let Op::Apply(function) = context.bank.op(symbol.meaning) else { return Vec::new() };
        let builtins = match context.signature.find_builtin(function) {
            Some(Builtin::Tuple(length) | Builtin::Projection { length, .. }) => {
                let projections =
                    (0..length).map(|position| Builtin::Projection { length, position });
                projections.chain([Builtin::Tuple(length)]).collect()
            }
            other => Vec::from_iter(other),
        };
        let types = context.signature.split_instance(function).1;
        builtins.into_iter().map(|builtin| (Axiom::Builtin(builtin), types.to_vec())).collect()
    }

    fn add_builtin_axiom(&mut self, axiom: Axiom, types: Vec<Sort>) {
        let lemma = self.derivation.derive_axiom(axiom, types);
        let encoded = self.encode_formula(self.derivation.lemmas[lemma].formula);
        self.statements.push((encoded, Some(Fact { lemma, role: Role::Axiom, origin: None })));
    }

    /// The instantiation engine has these axioms built in.
    fn add_extensionality(&mut self, sort: Sort) {
        if !self.is_plain {
            return;
        }
        let context = &mut self.derivation.context;
        let variables = context.bank.variables(&[sort; 2]);
        if sort == Sort::BOOL && self.options.has_boolean_axioms {
            let (term, holds) = (self.encode_term(variables[1]), self.encode_formula(variables[1]));
            for value in [false, true] {
                let constant = self.encode_term(Expr::from(value));
                let (condition, equation) =
                    (self.bank.signed(holds, value), self.bank.equal(term, constant));
                let body = self.bank.implies(&[condition], equation);
                let axiom = self.bind_variables(&[sort], body, &[]);
                self.statements.push((axiom, None));
            }
        } else if sort != Sort::BOOL && self.options.has_extensionality_axioms {
            let equation = context.bank.equal(variables[0], variables[1]);
            let expansion = context.expand_equation(equation);
            let body = context.bank.implies(&[expansion], equation);
            let axiom = context.bank.bind_variables(&[sort; 2], body);
            let axiom = self.encode_formula(axiom);
            self.statements.push((axiom, None));
        }
    }
}
