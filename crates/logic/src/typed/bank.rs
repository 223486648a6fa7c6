//! Hash-consed expressions. Variables are de Bruijn indices, so α-equivalent expressions have equal ids.

use super::{Function, Sort};
use crate::Rational;
use hashbrown::HashTable;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHasher};
use std::hash::{Hash, Hasher};

/// A quotient of larger fractions is not evaluated, since nested ones can square a number at each level.
const MAX_FOLDED_WORD_COUNT: u64 = 5000;

/// An expression of some [`ExprBank`]. Arguments are older than their expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Expr(u32);

impl Expr {
    /// `false`, in every bank.
    pub const FALSE: Expr = Expr(0);
    /// `true`, in every bank.
    pub const TRUE: Expr = Expr(1);

    /// Its index in tables.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The expression with that index.
    #[inline]
    pub fn from_index(index: usize) -> Self {
        Self(index as u32)
    }
}

impl From<bool> for Expr {
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

/// An interned number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NumberId(u32);

/// An interned [`Binder`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BinderId(u32);

/// The variables of a quantifier.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Binder {
    /// In order of declaration. The last has de Bruijn index 0.
    pub sorts: Box<[Sort]>,
    /// The user's cost of an instance. It does not affect meaning.
    pub weight: u32,
}

impl Binder {
    /// The weight of a quantifier that states none.
    pub const DEFAULT_WEIGHT: u32 = 1;
}

/// The operator at the root of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// A function of the signature.
    Apply(Function),
    /// A constant that a search or proof introduced.
    Skolem(u32),
    /// A bound variable, by de Bruijn index.
    Variable(u32),
    /// A numeral.
    Number(NumberId),
    /// `true` or `false`.
    Constant(bool),
    /// Negation. Its argument is neither a negation nor a constant.
    Not,
    /// Conjunction of two or more formulas.
    And,
    /// Disjunction of two or more formulas.
    Or,
    /// If-then-else, of any sort.
    Ite,
    /// Equality, of any sort.
    Equal,
    /// Pairwise disequality of three or more terms.
    Distinct,
    /// A universal quantifier. Its arguments are the body and then any patterns.
    Forall(BinderId),
    /// A function of one variable of this sort. Its argument is the body.
    Lambda(Sort),
    /// A trigger: terms that E-matching must find together. It does not affect meaning.
    Pattern,
    /// The sum of two or more numbers.
    Add,
    /// The product of two numbers.
    Multiply,
    /// `<=`.
    LessEqual,
    /// Exact division. Like the next two, it is an unspecified function of the dividend at 0.
    Divide,
    /// The Euclidean quotient of integers.
    Quotient,
    /// The Euclidean remainder of integers, which is not negative.
    Remainder,
    /// The greatest integer that is at most a number.
    Floor,
    /// The same number in a wider sort.
    Convert,
    /// An array's element, or a function's value.
    Select,
    /// An array with one element replaced.
    Store,
    /// The array whose every element is the argument.
    ConstantArray,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    op: Op,
    sort: Sort,
    start: u32,
    arity: u32,
    free_variable_bound: u32,
    size: u32,
    hash: u32,
}

/// The sizes of an [`ExprBank`], to truncate it to.
#[derive(Clone, Copy, Debug)]
pub struct BankMark {
    /// The number of expressions.
    pub expr_count: usize,
    argument_count: usize,
    number_count: usize,
    binder_count: usize,
}

/// An arena of expressions. It does not check sorts: readers do.
#[derive(Clone, Debug)]
pub struct ExprBank {
    nodes: Vec<Node>,
    arguments: Vec<Expr>,
    table: HashTable<Expr>,
    numbers: IndexSet<Rational, FxBuildHasher>,
    binders: IndexSet<Binder, FxBuildHasher>,
    /// Holds the arguments of the expressions being rebuilt.
    pub(super) scratch: Vec<Expr>,
    /// The nodes that β-reduction has visited, and whether one is in progress.
    pub(super) reduction_work: u64,
    pub(super) is_reducing: bool,
}

impl Default for ExprBank {
    fn default() -> Self {
        let (nodes, arguments, table, numbers, binders, scratch) = Default::default();
        let mut bank = Self {
            nodes,
            arguments,
            table,
            numbers,
            binders,
            scratch,
            reduction_work: 0,
            is_reducing: false,
        };
        for value in [false, true] {
            bank.intern(Op::Constant(value), Sort::BOOL, &[]);
        }
        bank
    }
}

/// Spreads a stored hash over the bits that the table reads.
#[inline]
fn widen_hash(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl ExprBank {
    /// The expression `op(arguments)` of sort `sort`. Double negations and βη-redexes are
    /// removed, and negation, conversion and exact division are evaluated on constants, so that all texts agree on them.
    #[inline]
    pub fn intern(&mut self, op: Op, sort: Sort, arguments: &[Expr]) -> Expr {
        if matches!(op, Op::Not | Op::Convert | Op::Divide | Op::Select | Op::Lambda(_))
            && let Some(folded) = self.fold(op, sort, arguments)
        {
            return folded;
        }
        let mut hasher = FxHasher::default();
        (op, sort).hash(&mut hasher);
        arguments.iter().for_each(|argument| hasher.write_u32(argument.0));
        let hash = hasher.finish() as u32;
        let is_same = |&expr: &Expr| {
            let node = &self.nodes[expr.index()];
            (node.hash, node.op, node.sort) == (hash, op, sort)
                && self.arguments(expr).iter().eq(arguments)
        };
        match self.table.find(widen_hash(hash), is_same) {
            Some(&expr) => expr,
            None => self.add_node(op, sort, arguments, hash),
        }
    }

    fn fold(&mut self, op: Op, sort: Sort, arguments: &[Expr]) -> Option<Expr> {
        let value = match (op, self.op(arguments[0])) {
            (Op::Not, Op::Not) => return Some(self.arguments(arguments[0])[0]),
            (Op::Not, Op::Constant(value)) => return Some(Expr::from(!value)),
            (Op::Select, Op::Lambda(_)) => return self.reduce_beta(arguments[0], arguments[1]),
            (Op::Lambda(_), Op::Select) => return self.reduce_eta(arguments[0]),
            (Op::Convert, _) => self.as_number(arguments[0])?.clone(),
            (Op::Divide, _) => {
                let dividend = self.as_number(arguments[0])?;
                let divisor = self.as_number(arguments[1]).filter(|divisor| !divisor.is_zero())?;
                let is_fraction = dividend.is_integer() && divisor.is_integer();
                let is_small =
                    dividend.word_count() + divisor.word_count() <= MAX_FOLDED_WORD_COUNT;
                (is_fraction || is_small).then(|| dividend / divisor)?
            }
            _ => return None,
        };
        Some(self.number(value, sort))
    }

    fn add_node(&mut self, op: Op, sort: Sort, arguments: &[Expr], hash: u32) -> Expr {
        let (mut size, mut bound) = (1_u32, 0);
        for argument in arguments {
            let node = &self.nodes[argument.index()];
            (size, bound) = (size.saturating_add(node.size), bound.max(node.free_variable_bound));
        }
        let free_variable_bound = match op {
            Op::Variable(index) => index + 1,
            Op::Forall(binder) => bound.saturating_sub(self.binder(binder).sorts.len() as u32),
            Op::Lambda(_) => bound.saturating_sub(1),
            _ => bound,
        };
        let (expr, start) = (Expr(self.nodes.len() as u32), self.arguments.len() as u32);
        let arity = arguments.len() as u32;
        self.arguments.extend_from_slice(arguments);
        self.nodes.push(Node { op, sort, start, arity, free_variable_bound, size, hash });
        let rehash = |known: &Expr| widen_hash(self.nodes[known.index()].hash);
        self.table.insert_unique(widen_hash(hash), expr, rehash);
        expr
    }

    /// The numeral for `value` in a numeric `sort`.
    pub fn number(&mut self, value: Rational, sort: Sort) -> Expr {
        let id = NumberId(self.numbers.insert_full(value).0 as u32);
        self.intern(Op::Number(id), sort, &[])
    }

    /// `body` for all values of the variables of `binder`, with expressions of [`Op::Pattern`] as triggers.
    pub fn forall(&mut self, binder: Binder, body: Expr, patterns: &[Expr]) -> Expr {
        let id = BinderId(self.binders.insert_full(binder).0 as u32);
        self.intern(Op::Forall(id), Sort::BOOL, &[&[body], patterns].concat())
    }

    /// The root operator.
    #[inline]
    pub fn op(&self, expr: Expr) -> Op {
        self.nodes[expr.index()].op
    }

    /// The sort.
    #[inline]
    pub fn sort(&self, expr: Expr) -> Sort {
        self.nodes[expr.index()].sort
    }

    /// The arguments of the root operator.
    #[inline]
    pub fn arguments(&self, expr: Expr) -> &[Expr] {
        let node = &self.nodes[expr.index()];
        &self.arguments[node.start as usize..][..node.arity as usize]
    }

    /// The first `N` arguments.
    #[inline]
    pub fn operands<const N: usize>(&self, expr: Expr) -> [Expr; N] {
        *self.arguments(expr).first_chunk().expect("the operator has so many arguments")
    }

    /// The number of nodes of the expression as a tree, saturating.
    #[inline]
    pub fn size(&self, expr: Expr) -> u32 {
        self.nodes[expr.index()].size
    }

    /// One more than the greatest de Bruijn index that is free in the expression, or 0.
    #[inline]
    pub fn free_variable_bound(&self, expr: Expr) -> u32 {
        self.nodes[expr.index()].free_variable_bound
    }

    /// Whether no variable is free.
    #[inline]
    pub fn is_closed(&self, expr: Expr) -> bool {
        self.free_variable_bound(expr) == 0
    }

    /// The value of a numeral.
    #[inline]
    pub fn as_number(&self, expr: Expr) -> Option<&Rational> {
        if let Op::Number(id) = self.op(expr) { Some(&self.numbers[id.0 as usize]) } else { None }
    }

    /// An interned binder.
    #[inline]
    pub fn binder(&self, id: BinderId) -> &Binder {
        &self.binders[id.0 as usize]
    }

    /// Whether any expression is a quantifier.
    pub fn has_quantifiers(&self) -> bool {
        !self.binders.is_empty()
    }

    /// The sorts of the variables that a quantifier or a lambda binds, and none for another expression.
    #[inline]
    pub fn bound_sorts(&self, expr: Expr) -> &[Sort] {
        match &self.nodes[expr.index()].op {
            Op::Forall(id) => &self.binder(*id).sorts,
            Op::Lambda(sort) => std::slice::from_ref(sort),
            _ => &[],
        }
    }

    /// A formula's atom, and whether the formula is that atom and not its negation.
    #[inline]
    pub fn strip_negation(&self, formula: Expr) -> (Expr, bool) {
        if self.op(formula) == Op::Not {
            (self.arguments(formula)[0], false)
        } else {
            (formula, true)
        }
    }

    /// The number of expressions, which bounds their indices.
    #[inline]
    pub fn expr_count(&self) -> usize {
        self.nodes.len()
    }

    /// Every expression, each after its arguments.
    pub fn exprs(&self) -> impl Iterator<Item = Expr> + use<> {
        (0..self.nodes.len() as u32).map(Expr)
    }

    /// The bytes in use.
    pub fn allocated_bytes(&self) -> usize {
        size_of_val(&*self.nodes) + size_of_val(&*self.arguments) + 5 * self.table.capacity()
    }

    /// The present sizes.
    pub fn mark(&self) -> BankMark {
        BankMark {
            expr_count: self.nodes.len(),
            argument_count: self.arguments.len(),
            number_count: self.numbers.len(),
            binder_count: self.binders.len(),
        }
    }

    /// Removes all that was added since `mark`.
    pub fn truncate(&mut self, mark: BankMark) {
        for (index, node) in (mark.expr_count..).zip(self.nodes.drain(mark.expr_count..)) {
            let entry = self.table.find_entry(widen_hash(node.hash), |expr| expr.index() == index);
            entry.expect("every node is in the table").remove();
        }
        self.arguments.truncate(mark.argument_count);
        // `IndexSet::truncate` would sweep the whole table.
        (mark.number_count..self.numbers.len()).for_each(|_| drop(self.numbers.pop()));
        (mark.binder_count..self.binders.len()).for_each(|_| drop(self.binders.pop()));
    }
}
