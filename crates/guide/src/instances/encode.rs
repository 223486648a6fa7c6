//! The encoding of a candidate instance, for search and training alike.
//!
//! ```text
//! expression = softsign(operator + Σ matrix[position] × argument)
//! quantifier = matrix × expression + embedding of its structure + its distance from the goal
//! candidate  = head(quantifier + matrix × Σ binding + numeric features)
//! ```
//!
//! Expressions and quantifiers are encoded once each, so a candidate costs three or four matrix products.

use super::InstanceContext;
use crate::NetworkConfig;
use crate::mixture::ExpertOutputs;
use crate::network::folding::{Label, matrix, to_label_input};
use crate::network::sink::GraphSink;
use crate::network::terms::{NodeCache, TermEncoder};
use crate::scale::to_log_scale;
use plica_instantiate::{CandidateFeatures, CandidateView};
use plica_logic::typed::{Expr, ExprBank, Op, Sort};
use plica_net::{Activation, Input, Node};

/// The arguments of a larger expression are not encoded, which also bounds the recursion.
const MAX_ENCODED_SIZE: u32 = 150;

/// The heuristic experts, in the order of their outputs.
pub const EXPERT_NAMES: [&str; 4] = ["cost", "generation", "siblings", "size"];

/// The row of an operator in the group of [`Label::Kind`].
pub fn get_operator_index(op: Op) -> u32 {
    match op {
        Op::Apply(_) => 0,
        Op::Skolem(_) => 1,
        Op::Variable(_) => 2,
        Op::Number(_) => 3,
        Op::Constant(_) => 4,
        Op::Not => 5,
        Op::And => 6,
        Op::Or => 7,
        Op::Ite => 8,
        Op::Equal | Op::Distinct => 9,
        Op::Forall(_) | Op::Lambda(_) | Op::Pattern => 10,
        Op::Add => 11,
        Op::Multiply => 12,
        Op::LessEqual => 13,
        Op::Divide | Op::Quotient | Op::Remainder | Op::Floor | Op::Convert => 14,
        Op::Select | Op::Store | Op::ConstantArray => 15,
    }
}

/// Flags and numeric features, by their row in the group of [`Label::Inference`].
#[derive(Clone, Copy)]
enum Feature {
    Numeric,
    Large,
    Interpreted,
    HasPatterns,
    VariableCount,
    QuantifierSize,
    Generation,
    QuantifierGeneration,
    TriggerCost,
    Unmatched,
    SiblingCount,
    BindingSize,
    RepeatedBinding,
    GoalDistance,
    /// Ids grow along the script, and hammers sort their facts by relevance.
    Position,
}

fn to_input(feature: Feature, value: f32) -> Input {
    Input::Label(Label::Inference.to_group_row(feature as u32), value)
}

fn scale_count(count: u32) -> f32 {
    0.4 * to_log_scale(count as f32)
}

pub struct InstanceEncoder<'a, T> {
    context: &'a InstanceContext,
    pub term_encoder: TermEncoder<T>,
    functions: NodeCache,
    quantifiers: NodeCache,
}

impl<'a, T: GraphSink> InstanceEncoder<'a, T> {
    pub fn new(context: &'a InstanceContext, sink: T, config: NetworkConfig) -> Self {
        let (functions, quantifiers) = Default::default();
        Self { context, term_encoder: TermEncoder::new(sink, config), functions, quantifiers }
    }

    /// Encodes the quantifier and the bindings, and returns the outputs of the heuristic experts.
    pub fn encode_parts(&mut self, candidate: &CandidateView) -> ExpertOutputs {
        self.encode_quantifier(candidate.bank, candidate.quantifier);
        for &term in candidate.bindings {
            self.encode_expression(candidate.bank, term);
        }
        let CandidateFeatures { default_cost, generation, sibling_count, .. } = candidate.features;
        let counts = [default_cost, generation, sibling_count, get_max_binding_size(candidate)];
        let mut outputs = ExpertOutputs::default();
        outputs[..counts.len()].copy_from_slice(&counts.map(scale_count));
        outputs
    }

    /// The output node of a candidate whose [parts](Self::encode_parts) are encoded.
    pub fn encode_candidate(&mut self, candidate: &CandidateView) -> Node {
        let CandidateView { bank, quantifier, bindings, features } = *candidate;
        let quantifier = self.encode_quantifier(bank, quantifier);
        let TermEncoder { inputs, terms, product_count, .. } = &mut self.term_encoder;
        let has_repeat = (1..bindings.len().min(8)).any(|i| bindings[..i].contains(&bindings[i]));
        inputs.extend([
            Input::Scaled(quantifier, 1.0),
            to_input(Feature::Generation, scale_count(features.generation)),
            to_input(Feature::QuantifierGeneration, scale_count(features.quantifier_generation)),
            match features.trigger_cost {
                Some(cost) => to_input(Feature::TriggerCost, scale_count(cost)),
                None => to_input(Feature::Unmatched, 1.0),
            },
            to_input(Feature::SiblingCount, scale_count(features.sibling_count) - 1.0),
            to_input(Feature::BindingSize, scale_count(get_max_binding_size(candidate))),
            to_input(Feature::RepeatedBinding, f32::from(has_repeat)),
        ]);
        // Encodings of polymorphism put their types first, so the last variable gets its own matrix.
        for (position, term) in bindings.iter().enumerate() {
            let matrix = matrix::BINDINGS[usize::from(position + 1 == bindings.len())];
            inputs.push(Input::Child(matrix, terms.0[term.index()]));
        }
        *product_count += 4;
        self.term_encoder.encode_output()
    }

    fn encode_quantifier(&mut self, bank: &ExprBank, quantifier: Expr) -> Node {
        if let Some(node) = self.quantifiers.get(quantifier.index()) {
            return node;
        }
        let body = self.encode_expression(bank, bank.arguments(quantifier)[0]);
        let (key, [least_level, greatest_level]) =
            self.context.summarize_quantifier(bank, quantifier);
        self.term_encoder.inputs.extend([
            to_label_input(Label::Hidden.to_row()),
            Input::Child(matrix::QUANTIFIER, body),
            to_input(Feature::HasPatterns, f32::from(bank.arguments(quantifier).len() > 1)),
            to_input(
                Feature::VariableCount,
                scale_count(bank.bound_sorts(quantifier).len() as u32),
            ),
            to_input(Feature::QuantifierSize, scale_count(bank.size(quantifier)) - 2.0),
            to_input(Feature::Position, scale_count(quantifier.index() as u32) - 4.0),
            to_input(Feature::GoalDistance, 0.4 * greatest_level as f32),
            Input::Label(Label::InputLevel.to_row(), 0.4 * least_level as f32),
        ]);
        self.term_encoder.push_embedding(Some(key));
        self.term_encoder.product_count += 4 + u64::from(bank.size(quantifier).min(300)) / 8;
        let node = self.term_encoder.finish_node(Activation::Linear, 0);
        self.quantifiers.set(quantifier.index(), node)
    }

    fn encode_expression(&mut self, bank: &ExprBank, expr: Expr) -> Node {
        if let Some(node) = self.term_encoder.terms.get(expr.index()) {
            return node;
        }
        let (op, start) = (bank.op(expr), self.term_encoder.inputs.len());
        let operator = match op {
            Op::Apply(function) => Input::Scaled(self.encode_function(function.index()), 1.0),
            _ => to_label_input(Label::Kind.to_group_row(get_operator_index(op))),
        };
        let is_large = bank.size(expr) > MAX_ENCODED_SIZE;
        let arguments = match (is_large, op) {
            (true, _) => &[][..],
            (_, Op::Forall(_)) => &bank.arguments(expr)[..1],
            _ => bank.arguments(expr),
        };
        self.term_encoder.inputs.extend([
            operator,
            to_label_input(Label::Arity.to_group_row(bank.arguments(expr).len().min(5) as u32)),
        ]);
        let flags = [
            (Label::Ground.to_row(), bank.is_closed(expr)),
            (Label::Predicate.to_row(), bank.sort(expr) == Sort::BOOL),
            (Label::Inference.to_group_row(Feature::Numeric as u32), bank.sort(expr).is_numeric()),
            (Label::Inference.to_group_row(Feature::Large as u32), is_large),
        ];
        let rows = flags.into_iter().filter(|&(_, is_set)| is_set);
        self.term_encoder.inputs.extend(rows.map(|(row, _)| to_label_input(row)));
        let is_commutative = matches!(op, Op::And | Op::Or | Op::Add | Op::Equal | Op::Distinct);
        for (position, &argument) in arguments.iter().enumerate() {
            let node = self.encode_expression(bank, argument);
            let matrix = matrix::ARGUMENTS[if is_commutative { 3 } else { position.min(3) }];
            self.term_encoder.inputs.push(Input::Child(matrix, node));
        }
        self.term_encoder.product_count += 2 + arguments.len().min(4) as u64;
        let node = self.term_encoder.finish_node(Activation::Softsign, start);
        self.term_encoder.terms.set(expr.index(), node)
    }

    fn encode_function(&mut self, index: usize) -> Node {
        if let Some(node) = self.functions.get(index) {
            return node;
        }
        let (stats, start) = (&self.context.functions[index], self.term_encoder.inputs.len());
        self.term_encoder.inputs.extend([
            to_label_input(Label::Kind.to_row()),
            to_input(Feature::Interpreted, f32::from(stats.is_interpreted)),
            Input::Label(Label::GoalSymbol.to_row(), f32::from(stats.sine_level == 0)),
            Input::Label(Label::Frequency.to_row(), scale_count(stats.assertion_count) - 1.0),
            Input::Label(Label::Level.to_row(), 0.4 * stats.sine_level as f32),
        ]);
        self.term_encoder.push_embedding(Some(stats.key));
        self.term_encoder.product_count += 1;
        let node = self.term_encoder.finish_node(Activation::Linear, start);
        self.functions.set(index, node)
    }
}

fn get_max_binding_size(candidate: &CandidateView) -> u32 {
    candidate.bindings.iter().map(|&term| candidate.bank.size(term)).max().unwrap_or(0)
}
