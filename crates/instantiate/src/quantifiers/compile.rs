//! Compiling a trigger to programs for the code tree.
//!
//! There is one program for each application in the trigger. It starts at a node for that
//! application and moves down to arguments and up to parents, so that a change anywhere in a
//! match finds the match.

use super::triggers::Trigger;
use crate::egraph::Head;
use plica_logic::typed::{Expr, ExprBank, Op};

/// A larger trigger is not used.
const MAX_PATTERN_NODES: usize = 120;

/// An index into the registers, which hold nodes.
pub type Register = u16;

/// An instruction that finds a node puts it in the register `output`, and its arguments in the following ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instruction {
    /// For each member of a class that has `head`.
    Bind { class: Register, head: Head, output: Register },
    /// For each node with `head` that has a class as an argument.
    Parent { class: Register, head: Head, position: u16, output: Register },
    /// For each node with `head`.
    Scan { head: Head, output: Register },
    /// If two registers are equal.
    Compare(Register, Register),
    /// If a register equals a ground term.
    Check(Register, Expr),
    /// Reports a match of the leaf with this index.
    Yield(u32),
}

/// Where a match has the value of a variable.
#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub register: Register,
    /// A ground term to subtract from it.
    pub offset: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Program {
    /// Of the node to start from, which is in register 0.
    pub head: Head,
    pub instructions: Vec<Instruction>,
    /// By de Bruijn index.
    pub sources: Vec<Option<Source>>,
    pub cost: u32,
    /// Whether it starts at the root of the trigger's first term, and so finds each match once.
    pub is_primary: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Variable(u32, Option<Expr>),
    Ground(Expr),
    Wildcard,
    /// With the index of its first argument, and their number.
    Application(Head, usize, usize),
}

/// A trigger as a forest. Each node has its parent's index.
struct Pattern {
    nodes: Vec<(Kind, Option<usize>)>,
    root_count: usize,
}

impl Pattern {
    /// `x + c` counts as a variable if `x` is in `solved_variables`.
    fn new(bank: &ExprBank, trigger: &Trigger, solved_variables: u64) -> Option<Self> {
        let is_application = |&&(term, _): &&(Expr, u32)| {
            !bank.is_closed(term) && Head::of(bank, term).is_some_and(Head::has_fixed_arity)
        };
        let mut terms: Vec<_> = trigger
            .terms
            .iter()
            .filter(is_application)
            .map(|&(term, depth)| (term, depth, None))
            .collect();
        let (root_count, mut nodes) = (terms.len(), Vec::new());
        while let Some(&(term, depth, parent)) = terms.get(nodes.len()) {
            let as_variable = |term| {
                if let Op::Variable(index) = bank.op(term) {
                    index.checked_sub(depth)
                } else {
                    None
                }
            };
            let as_offset = |variable, offset| {
                let index =
                    as_variable(variable).filter(|index| solved_variables >> index & 1 == 1)?;
                (bank.is_closed(offset) && parent.is_some())
                    .then_some(Kind::Variable(index, Some(offset)))
            };
            let kind = match (bank.op(term), bank.arguments(term), Head::of(bank, term)) {
                _ if bank.is_closed(term) => Kind::Ground(term),
                _ if let Some(index) = as_variable(term) => Kind::Variable(index, None),
                (Op::Add, &[a, b], _) if let Some(kind) = as_offset(a, b).or(as_offset(b, a)) => {
                    kind
                }
                (_, arguments, Some(head)) if head.has_fixed_arity() => {
                    terms.extend(
                        arguments.iter().map(|&argument| (argument, depth, Some(nodes.len()))),
                    );
                    Kind::Application(head, terms.len() - arguments.len(), arguments.len())
                }
                _ => Kind::Wildcard,
            };
            nodes.push((kind, parent));
            if terms.len() > MAX_PATTERN_NODES {
                return None;
            }
        }
        Some(Self { nodes, root_count })
    }

    /// The variables that occur without an offset.
    fn collect_plain_variables(&self) -> u64 {
        self.nodes.iter().fold(0, |mask, (kind, _)| {
            if let Kind::Variable(index, None) = kind { mask | 1 << index } else { mask }
        })
    }

    fn find_root(&self, index: usize) -> usize {
        self.nodes[index].1.map_or(index, |parent| self.find_root(parent))
    }
}

struct Compiler<'a> {
    pattern: &'a Pattern,
    instructions: Vec<Instruction>,
    sources: Vec<Option<Source>>,
    register_count: Register,
}

impl Compiler<'_> {
    /// Matches the arguments, other than `skipped`, of an application that has just been loaded. Returns its register.
    fn match_arguments(&mut self, index: usize, skipped: Option<usize>) -> Register {
        let Kind::Application(_, first, arity) = self.pattern.nodes[index].0 else {
            unreachable!("only applications are loaded")
        };
        let output = self.register_count;
        self.register_count += 1 + arity as Register;
        let arguments = (first..first + arity)
            .zip(output + 1..)
            .filter(|&(argument, _)| Some(argument) != skipped);
        for (argument, register) in arguments.clone() {
            match self.pattern.nodes[argument].0 {
                Kind::Ground(term) => self.instructions.push(Instruction::Check(register, term)),
                Kind::Variable(variable, offset) => match self.sources[variable as usize] {
                    None => self.sources[variable as usize] = Some(Source { register, offset }),
                    Some(source) if source.offset == offset => {
                        self.instructions.push(Instruction::Compare(source.register, register))
                    }
                    Some(_) => {}
                },
                _ => {}
            }
        }
        for (argument, class) in arguments {
            if let Kind::Application(head, ..) = self.pattern.nodes[argument].0 {
                self.instructions.push(Instruction::Bind {
                    class,
                    head,
                    output: self.register_count,
                });
                self.match_arguments(argument, None);
            }
        }
        output
    }

    /// Matches the rest of the term above a node whose class is in `class`.
    fn match_ancestors(&mut self, mut index: usize, mut class: Register) {
        while let Some(parent) = self.pattern.nodes[index].1
            && let Kind::Application(head, first, _) = self.pattern.nodes[parent].0
        {
            let position = (index - first) as u16;
            self.instructions.push(Instruction::Parent {
                class,
                head,
                position,
                output: self.register_count,
            });
            (class, index) = (self.match_arguments(parent, Some(index)), parent);
        }
    }

    /// Matches the other terms of a multi-pattern, from a variable that is bound already where there is one.
    fn match_other_roots(&mut self, first_root: usize) {
        let pattern = self.pattern;
        let mut roots: Vec<usize> =
            (0..pattern.root_count).filter(|&root| root != first_root).collect();
        while !roots.is_empty() {
            // Encodings put their types first, so the innermost variable has the fewest parents.
            let joins = pattern.nodes.iter().enumerate().filter_map(|(index, &(kind, _))| {
                let Kind::Variable(variable, None) = kind else { return None };
                let source =
                    self.sources[variable as usize].filter(|source| source.offset.is_none())?;
                Some((
                    variable,
                    index,
                    source.register,
                    roots.iter().position(|&root| root == pattern.find_root(index))?,
                ))
            });
            if let Some((_, index, class, position)) = joins.min() {
                roots.remove(position);
                self.match_ancestors(index, class);
            } else if let root = roots.remove(0)
                && let Kind::Application(head, ..) = pattern.nodes[root].0
            {
                self.instructions.push(Instruction::Scan { head, output: self.register_count });
                self.match_arguments(root, None);
            }
        }
    }
}

/// Appends the programs of a trigger and its ground terms, unless it fails to bind all of `required`.
pub fn compile_trigger(
    bank: &ExprBank,
    trigger: &Trigger,
    required: u64,
    solves_offsets: bool,
    programs: &mut Vec<Program>,
    ground_terms: &mut Vec<Expr>,
) -> Option<()> {
    let mut pattern = Pattern::new(bank, trigger, if solves_offsets { u64::MAX } else { 0 })?;
    if pattern.nodes.iter().any(|(kind, _)| matches!(kind, Kind::Variable(_, Some(_)))) {
        pattern = Pattern::new(bank, trigger, !pattern.collect_plain_variables())?;
    }
    let bound = pattern.nodes.iter().fold(0_u64, |mask, (kind, _)| {
        if let Kind::Variable(index, _) = kind { mask | 1 << index } else { mask }
    });
    if bound & required != required {
        return None;
    }
    for (index, &(kind, _)) in pattern.nodes.iter().enumerate() {
        match kind {
            Kind::Ground(term) => ground_terms.push(term),
            Kind::Application(head, ..) => {
                let sources = vec![None; (u64::BITS - bound.leading_zeros()) as usize];
                let mut compiler = Compiler {
                    pattern: &pattern,
                    instructions: Vec::new(),
                    sources,
                    register_count: 0,
                };
                let register = compiler.match_arguments(index, None);
                compiler.match_ancestors(index, register);
                compiler.match_other_roots(pattern.find_root(index));
                let Compiler { instructions, sources, .. } = compiler;
                programs.push(Program {
                    head,
                    instructions,
                    sources,
                    cost: trigger.cost,
                    is_primary: index == 0,
                });
            }
            _ => {}
        }
    }
    Some(())
}
