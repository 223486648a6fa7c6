//! What is left when every relevant formula is justified: the lazy parts of the theories, and then costlier instances.

use super::Solver;
use super::reasons::Conflict;
use crate::arithmetic::LemmaKind;
use plica_logic::typed::{Axiom, Expr, Sort};

/// Integer and nonlinear reasoning need not end, so instantiation gets a turn after so many of their rounds.
const MAX_CONSECUTIVE_SPLIT_ROUNDS: u32 = 12;

/// One stage of the final check. It makes progress by assigning, attaching or marking something.
type Stage<'a> = fn(&mut Solver<'a>) -> Result<(), Conflict>;

impl<'a> Solver<'a> {
    /// Returns whether there is more to do.
    pub(super) fn run_final_check(&mut self) -> Result<bool, Conflict> {
        self.progress.final_check_count += 1;
        self.progress.split_round_count += 1;
        if self.progress.split_round_count > MAX_CONSECUTIVE_SPLIT_ROUNDS
            && self.deepen_instantiation()
        {
            self.progress.split_round_count = 0;
            return Ok(true);
        }
        let theories: [Stage<'a>; 7] = [
            Self::split_on_integers,
            Self::check_acyclicity,
            Self::combine_theories,
            Self::split_on_constructors,
            |solver| solver.refine_products(LemmaKind::Sign),
            |solver| solver.refine_products(LemmaKind::Monotonicity),
            |solver| solver.refine_products(LemmaKind::Tangent),
        ];
        if self.run_stages(&theories)? {
            return Ok(true);
        }
        self.progress.split_round_count = 0;
        if self.options.splits_all_equalities
            && self.run_stages(&[Self::split_on_equal_arguments])?
        {
            return Ok(true);
        }
        // Only every other time, so that these splits and instantiation both get their turns.
        if self.options.extensionality_cost > 0
            && self.progress.final_check_count.is_multiple_of(2)
            && self.run_stages(&[Self::split_on_array_arguments])?
        {
            return Ok(true);
        }
        Ok(self.deepen_instantiation()
            || self.run_stages(&[Self::split_on_equal_arguments, Self::split_on_shared_arrays])?
            || self.instantiate_without_matches(true))
    }

    /// Runs stages until one makes progress, and returns whether one did.
    fn run_stages(&mut self, stages: &[Stage<'a>]) -> Result<bool, Conflict> {
        let measure = |solver: &Self| (solver.nodes.flag_count(), solver.sat.trail().len());
        let before = measure(self);
        for stage in stages {
            stage(self)?;
            if measure(self) != before {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn split_on_integers(&mut self) -> Result<(), Conflict> {
        if let Some(split) = self.arithmetic.simplex.find_split(self.rng.u64(..)) {
            // The case nearer to 0 goes first, so that an unbounded search does not run off.
            let phase = !split.bound.is_negative();
            let term = self.arithmetic.build_term(&mut self.bank, &split.form, Sort::INT);
            let bound = self.bank.number(split.bound, Sort::INT);
            let atom = self.bank.less_equal(term, bound);
            self.split_on(atom, phase, self.progress.cost_threshold);
        }
        Ok(())
    }

    fn refine_products(&mut self, kind: LemmaKind) -> Result<(), Conflict> {
        self.ticks += self.nodes.relevant_terms.len() as u64;
        let relevant_terms = self.nodes.relevant_terms.iter().copied();
        let products: Vec<Expr> =
            relevant_terms.filter(|&term| self.is_nonlinear_product(term)).collect();
        if products.is_empty() {
            return Ok(());
        }
        let find_atom = |literal| self.nodes.formula(literal);
        let violations = self.arithmetic.find_product_violations(
            &mut self.bank,
            &products,
            kind,
            find_atom,
            &mut self.rng,
        );
        for violation in violations {
            let sort = self.bank.sort(violation.factors[0]);
            let axiom = if violation.has_zero_factor {
                Axiom::ZeroProduct(sort)
            } else {
                Axiom::ProductSign(sort)
            };
            self.instantiate_axiom(axiom, &violation.factors, self.progress.cost_threshold + 1)?;
        }
        Ok(())
    }
}
