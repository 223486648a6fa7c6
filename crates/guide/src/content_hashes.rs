//! Content hashes that identify symbols and axioms across problems.
//!
//! A user symbol is hashed by name and arity, a statement by its formula, and a Skolem or
//! definition symbol by the statement that introduced it. Models store these hashes, so the hash
//! functions must not change.

use plica_logic::{
    Connective, FormulaNode, InputClause, Junction, LogicContext, MAX_NESTING, Problem, Quantifier,
    Role, Term, TermBank, hash_combine, with_stack_for,
};

/// The content hashes of one problem. Zero means that a symbol has no stable identity.
#[derive(Clone, Debug)]
pub struct ContentHashes {
    /// Indexed by symbol.
    pub symbols: Vec<u64>,
    /// Indexed by statement.
    pub statements: Vec<u64>,
    /// The k-NN goal features: sorted hashes of the goal's symbols and subterms, with all variables
    /// identified.
    pub goal: Vec<u64>,
}

impl ContentHashes {
    /// Hashes the symbols and statements of `problem` before clausification.
    pub fn new(problem: &Problem) -> Self {
        let logic_context = &problem.context;
        let hash_symbol = |symbol| {
            let info = &logic_context.signature[symbol];
            strip_instance_number(&info.name)
                .bytes()
                .fold(info.arity() as u64, |hash, byte| hash_combine(hash, byte.into()))
        };
        let symbols: Vec<u64> = logic_context.signature.symbols().map(hash_symbol).collect();

        let terms = &problem.context.terms;
        let mut term_hashes: Vec<u64> = Vec::with_capacity(terms.term_count());
        for term in terms.iter() {
            let get_hash = |argument: &Term| {
                argument.as_variable().map_or_else(|| term_hashes[argument.index()], u64::from)
            };
            term_hashes.push(
                terms
                    .arguments(term)
                    .iter()
                    .map(get_hash)
                    .fold(symbols[terms.head(term).index()], hash_combine),
            );
        }
        with_stack_for(problem.nesting_depth, || {
            let hash_formula = |formula| {
                let mut hash = 0;
                problem.context.formulas.for_each(formula, |node| {
                    hash = hash_combine(hash, hash_formula_node(node, &term_hashes))
                });
                hash
            };
            let statements: Vec<u64> = problem
                .statements
                .iter()
                .map(|statement| hash_formula(statement.formula))
                .collect();
            Self { goal: collect_goal_features(problem, &symbols), symbols, statements }
        })
    }

    /// A copy extended with hashes for the symbols that clausification introduced in `clauses`.
    pub fn with_introduced(&self, logic_context: &LogicContext, clauses: &[InputClause]) -> Self {
        let (mut hashes, mut statement_hashes) = (self.clone(), self.statements.clone());
        hashes.symbols.resize(logic_context.signature.symbols().len(), 0);
        let literals = clauses.iter().flat_map(|clause| &clause.literals);
        let max_atom_size =
            literals.map(|literal| logic_context.terms.size(literal.atom())).max().unwrap_or(0);
        with_stack_for((max_atom_size as usize).min(2 * MAX_NESTING), || {
            for clause in clauses.iter().filter(|clause| !clause.is_goal) {
                let Some(statement) = clause.statement else { continue };
                let statement_hash = &mut statement_hashes[statement as usize];
                for literal in &clause.literals {
                    logic_context.terms.for_each_application(literal.atom(), &mut |term| {
                        let hash = &mut hashes.symbols[logic_context.terms.head(term).index()];
                        if *hash == 0 {
                            *statement_hash = hash_combine(*statement_hash, 0);
                            *hash = *statement_hash;
                        }
                    });
                }
            }
        });
        hashes
    }
}

/// Lowering names a symbol `'stem/arity#number'`, where the number depends on the problem.
fn strip_instance_number(name: &str) -> &str {
    let is_digit = |character: char| character.is_ascii_digit();
    let prefix =
        name.strip_suffix('\'').and_then(|rest| rest.trim_end_matches(is_digit).strip_suffix('#'));
    prefix.filter(|prefix| prefix.trim_end_matches(is_digit).ends_with('/')).unwrap_or(name)
}

fn collect_goal_features(
    Problem { context: logic_context, statements, .. }: &Problem,
    symbols: &[u64],
) -> Vec<u64> {
    const MAX_GOAL_FEATURE_COUNT: usize = 400;
    fn hash_term(terms: &TermBank, symbols: &[u64], term: Term, features: &mut Vec<u64>) -> u64 {
        if term.is_variable() {
            return 0;
        }
        let symbol = symbols[terms.head(term).index()];
        let hash = terms.arguments(term).iter().fold(symbol, |hash, &argument| {
            hash_combine(hash, hash_term(terms, symbols, argument, features))
        });
        features.extend([symbol, hash]);
        hash
    }
    let mut features = Vec::new();
    for statement in statements
        .iter()
        .filter(|statement| matches!(statement.role, Role::Conjecture | Role::NegatedConjecture))
    {
        logic_context.formulas.for_each(statement.formula, |node| {
            if let FormulaNode::Atom(atom) = node {
                hash_term(&logic_context.terms, symbols, atom, &mut features);
            }
        });
    }
    features.sort_unstable();
    features.dedup();
    features.truncate(MAX_GOAL_FEATURE_COUNT);
    features
}

fn hash_formula_node(node: FormulaNode, term_hashes: &[u64]) -> u64 {
    match node {
        FormulaNode::Atom(atom) => term_hashes[atom.index()],
        FormulaNode::Constant(value) => u64::from(value),
        FormulaNode::Not(_) => 2,
        FormulaNode::Junction(junction, _) => 3 + u64::from(junction == Junction::And),
        FormulaNode::Binary(connective, ..) => 5 + u64::from(connective == Connective::Iff),
        FormulaNode::Quantified(quantifier, ..) => 7 + u64::from(quantifier == Quantifier::Forall),
    }
}
