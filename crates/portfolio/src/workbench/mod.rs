//! A parsed problem with its cached preprocessing: SInE index, features, content hashes and clause
//! forms.

mod clause_cache;
mod lowering;
mod premise_selection;

use crate::slice_generator::ProblemSize;
use crate::{ProblemClass, SearchRequest};
pub(crate) use clause_cache::estimate_bytes;
use clause_cache::{ClauseCache, ClauseForm};
use lowering::LoweringCache;
use plica_check::CheckedProof;
use plica_clausify::{ClausifiedProblem, EqualityEncoding, SineIndex};
use plica_finite::ModelQuery;
use plica_guide::{
    ContentHashes, GatingModel, KnnEntry, KnnPrediction, NeighborMatch, ProblemFeatures,
    ScoringModel, SearchContext,
};
use plica_logic::{
    Completeness, Derivation, InputClause, Problem, Role, Stop, UnknownReason, typed,
};
use plica_tptp::ModelSignature;
pub use premise_selection::{PremiseSelection, SelectedStatements};
use std::sync::{Arc, OnceLock};

/// The clauses that a search starts from.
pub struct ClauseInput<'a> {
    /// The clauses, with the premise selection data that a scorer reads.
    pub context: SearchContext<'a>,
    /// The steps that the clauses refer to.
    pub derivation: &'a Derivation,
    /// Whether a model of the clauses is one of the problem.
    pub completeness: Completeness,
}

/// A problem with the preprocessing results that its searches share. It is thread-safe.
pub struct Workbench {
    /// Whether a search that saturates keeps its clauses, for
    /// [`Outcome::saturated_set`](crate::Outcome::saturated_set).
    pub records_saturated_set: bool,
    /// What the finite model finder searches for. Other engines ignore it.
    pub model_query: ModelQuery,
    problem: Problem,
    /// If positive, the last statement negates an answer literal, and no search starts from it.
    max_answer_count: usize,
    sine_index: OnceLock<SineIndex>,
    problem_features: OnceLock<ProblemFeatures>,
    content_hashes: OnceLock<ContentHashes>,
    clause_cache: ClauseCache,
    typed_problem: OnceLock<Arc<typed::Problem>>,
    typed_class: OnceLock<Option<ProblemClass>>,
    lowering_cache: LoweringCache,
}

impl Workbench {
    /// All preprocessing is computed lazily.
    pub fn new(problem: Problem) -> Self {
        Self::for_answers(problem, 0)
    }

    pub(crate) fn for_answers(problem: Problem, max_answer_count: usize) -> Self {
        let (sine_index, problem_features, content_hashes, clause_cache, typed_problem) =
            Default::default();
        Self {
            records_saturated_set: false,
            model_query: ModelQuery::default(),
            problem,
            max_answer_count,
            sine_index,
            problem_features,
            content_hashes,
            clause_cache,
            typed_problem,
            typed_class: OnceLock::new(),
            lowering_cache: LoweringCache::default(),
        }
    }

    /// The problem.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Returns the problem, and frees the cached preprocessing.
    pub fn into_problem(self) -> Problem {
        self.problem
    }

    pub(crate) fn max_answer_count(&self) -> usize {
        self.max_answer_count
    }

    /// The signature of the problem's finite models. `None` if it has theory symbols or subroles.
    pub(crate) fn get_model_signature(&self) -> Option<ModelSignature<'_>> {
        ModelSignature::new(&self.problem).filter(|_| self.problem.subroles.is_empty())
    }

    fn get_default_clause_form(&self, stop: &Stop) -> Option<Arc<ClauseForm>> {
        self.clause_cache.get_or_clausify(&self.problem, Default::default(), usize::MAX, stop).ok()
    }

    /// The class of a problem that is not first-order, which depends on no clause form.
    pub fn get_typed_class(&self) -> Option<ProblemClass> {
        *self
            .typed_class
            .get_or_init(|| self.problem.typed.as_deref().map(ProblemClass::classify_typed))
    }

    /// The problem class, or `None` if `stop` cancels clausification.
    pub fn compute_class(&self, stop: &Stop) -> Option<ProblemClass> {
        let classify =
            || Some(ProblemClass::classify(&self.get_default_clause_form(stop)?.clausified));
        self.get_typed_class().or_else(classify)
    }

    /// The size of the clause set, or `None` if `stop` cancels clausification.
    pub(crate) fn compute_size(&self, stop: &Stop) -> Option<ProblemSize> {
        if self.problem.typed.is_some() {
            // Most slices need no clauses.
            return Some(ProblemSize::default());
        }
        let ClausifiedProblem { derivation, clauses, .. } =
            &self.get_default_clause_form(stop)?.clausified;
        let get_size = |clause: &InputClause| u64::from(clause.size(&derivation.context.terms));
        let goals = clauses.iter().filter(|clause| clause.is_goal);
        Some(ProblemSize {
            symbol_count: clauses.iter().map(get_size).sum(),
            goal_symbol_count: goals.map(get_size).sum(),
        })
    }

    /// The problem's feature vector, or `None` if `stop` cancels clausification.
    pub fn compute_features(&self, stop: &Stop) -> Option<ProblemFeatures> {
        if let Some(&problem_features) = self.problem_features.get() {
            return Some(problem_features);
        }
        let ClausifiedProblem { derivation, clauses, .. } =
            &self.get_default_clause_form(stop)?.clausified;
        Some(
            *self
                .problem_features
                .get_or_init(|| ProblemFeatures::new(&derivation.context, clauses)),
        )
    }

    /// Whether the problem is unlike the training set of the primary scorer of `scoring_model`.
    pub(crate) fn is_out_of_distribution(&self, scoring_model: &ScoringModel, stop: &Stop) -> bool {
        match scoring_model.primary_scorer() {
            GatingModel::NearestNeighbor(mixture) => {
                self.compute_features(stop).is_some_and(|problem_features| {
                    mixture.find_nearest(&problem_features) == NeighborMatch::OutOfDistribution
                })
            }
            // A network knows the symbols of lowered problems.
            GatingModel::Network(_) if self.problem.needs_lowering() => {
                self.get_default_lowering(stop).is_some_and(|lowered| {
                    lowered.workbench.is_out_of_distribution(scoring_model, stop)
                })
            }
            GatingModel::Network(network) => {
                network.is_out_of_distribution(self.get_content_hashes())
            }
        }
    }

    /// Queries the k-NN index of `scoring_model`. The prediction is empty if there is none.
    pub fn predict_with_knn(
        &self,
        scoring_model: Option<&ScoringModel>,
        stop: &Stop,
    ) -> KnnPrediction {
        let knn_index = scoring_model
            .map(|scoring_model| &scoring_model.knn_index)
            .filter(|knn_index| !knn_index.is_empty());
        knn_index
            .and_then(|knn_index| {
                Some(knn_index.predict(&self.compute_features(stop)?, self.get_content_hashes()))
            })
            .unwrap_or_default()
    }

    /// The k-NN entry of the problem, with the axioms that `proof` used.
    pub fn create_knn_entry(&self, proof: &CheckedProof) -> Option<KnnEntry> {
        let used_axioms = proof
            .statements()
            .iter()
            .copied()
            .filter(|&index| self.problem.statements[index].role == Role::Axiom);
        Some(KnnEntry::new(
            self.compute_features(&Stop::default())?,
            self.get_content_hashes(),
            used_axioms,
        ))
    }

    fn get_sine_index(&self) -> &SineIndex {
        self.sine_index.get_or_init(|| SineIndex::new(&self.problem))
    }

    fn get_content_hashes(&self) -> &ContentHashes {
        self.content_hashes.get_or_init(|| ContentHashes::new(&self.problem))
    }

    /// The problem as typed expressions with theories. A first-order problem is converted once.
    pub fn get_typed_problem(&self) -> &typed::Problem {
        self.typed_problem.get_or_init(|| plica_tptp::get_typed_problem(&self.problem))
    }

    /// The input form for an engine that reads formulas: the statements of
    /// [`problem`](Self::problem) that the strategy of `request` selects. Nothing is clausified.
    pub fn select_statements(&self, request: &SearchRequest) -> SelectedStatements {
        let options = request.strategy.preprocessing.premise_selection;
        let mut selection = options.select(
            self.get_sine_index().compute_levels(options.sine_tolerance_percent),
            request.premise_scores,
        );
        if let (Some(negated_answer), 1..) =
            (selection.is_selected.last_mut(), self.max_answer_count)
        {
            *negated_answer = false;
        }
        if !self.problem.subroles.is_empty() {
            selection.completeness.restrict(Completeness::LostByRule("ignored_subrole"));
        }
        selection
    }

    /// The input form for an engine that reads clauses: calls `search` with those of the selected
    /// statements. `builtin_equality` is the encoding that the engine needs under `equality=builtin`.
    pub fn with_clauses<T>(
        &self,
        request @ SearchRequest {
            strategy,
            scoring_model,
            premise_scores,
            limits,
            ..
        }: &SearchRequest,
        builtin_equality: EqualityEncoding,
        search: impl FnOnce(ClauseInput) -> T,
    ) -> Result<T, UnknownReason> {
        let scorer =
            scoring_model.and_then(|model| model.get_scorer(&strategy.engine().to_string()));
        let problem_features = scorer
            .filter(|scorer| scorer.as_network().is_none())
            .and_then(|_| self.compute_features(&limits.stop));
        let equality = match strategy.preprocessing.equality.equality {
            crate::Equality::Builtin => builtin_equality,
            crate::Equality::Axioms => EqualityEncoding::Axioms,
        };
        let key = (strategy.preprocessing.clausification, equality);
        let form = self.clause_cache.get_or_clausify(
            &self.problem,
            key,
            request.max_copy_bytes,
            &limits.stop,
        )?;
        let ClausifiedProblem { derivation, clauses, is_complete } = &form.clausified;

        let selection = self.select_statements(request);
        let statement_index = |clause: &InputClause| clause.statement.map(|index| index as usize);
        let is_selected = |clause: &&InputClause| {
            statement_index(clause).is_none_or(|index| selection.is_selected[index])
        };
        let inputs: Vec<&InputClause> = clauses.iter().filter(is_selected).collect();
        let get_level = |clause: &&InputClause| {
            statement_index(clause).map_or(0, |index| selection.sine_levels[index])
        };
        let sine_levels: Vec<u32> = inputs.iter().map(get_level).collect();
        let completeness = match (*is_complete, inputs.len() == clauses.len()) {
            (false, _) => selection.completeness.and(Completeness::LostByRule("clausification")),
            // A statement without clauses is valid, so omitting it preserves completeness.
            (true, true) => Completeness::Complete,
            (true, false) => selection.completeness,
        };

        let logic_context = &derivation.context;
        let content_hashes = scorer.and_then(GatingModel::as_network).map(|_| {
            form.content_hashes
                .get_or_init(|| self.get_content_hashes().with_introduced(logic_context, clauses))
        });
        let context = SearchContext {
            logic_context,
            inputs: &inputs,
            sine_levels: &sine_levels,
            premise_scores,
            content_hashes,
            problem_features,
        };
        Ok(search(ClauseInput { context, derivation, completeness }))
    }
}

#[cfg(test)]
mod tests;
