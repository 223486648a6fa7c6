//! Plica, a theorem prover for TPTP and SMT-LIB that learns its search from your own problems.
//!
//! ```
//! use plica::{Prover, Reader, Source, Status};
//!
//! let text = "fof(all, axiom, ! [X] : (man(X) => mortal(X))).
//!             fof(one, axiom, man(socrates)).
//!             fof(goal, conjecture, mortal(socrates)).";
//! let problem = Reader::default().read(Source::from_text("example", text))?.finish();
//! let outcome = Prover::default().prove(problem);
//! assert_eq!(outcome.status, Status::Theorem);
//! assert_eq!(outcome.proof().unwrap().statements(), [0, 1, 2]);
//! # Ok::<(), plica::ReadError>(())
//! ```

#[cfg(unix)]
pub mod bench;
mod build;
mod check_script;
mod collect;
mod dialect;
mod interpretations;
mod minimize;
mod output;
mod problems;
mod prover;
mod readable;
mod scan;
mod session;
mod shard;

pub use build::{BuildError, Builder, Formula, Term};
pub use check_script::{QueryVerdict, check_script};
pub use collect::{collect_problem, collect_source};
pub use dialect::Dialect;
pub use interpretations::check_interpretations;
pub use output::{OutcomeFormatter, ProofFormat, escape_control_characters};
pub use plica_check::{CheckError, CheckedModel, CheckedProof, check_proof};
pub use plica_guide::{Expert, Gating, Loss, NetworkConfig, Panel, ScoredItem};
pub use plica_learn::{
    Budget, Cluster, LearnError, Learner, Method, PartialRun, Progress, Report, Validation,
    compute_sign_test_p_value,
};
pub use plica_logic::{
    Completeness, FiniteModel, Problem, Role, Sort, Statement, Statistics, Stop, UnknownReason,
};
pub use plica_options::Options;
pub use plica_portfolio::{
    Answer, AnswerSearch, Engine, EngineOptions, Equality, Evidence, Fallback, InputError,
    InputLanguage, Model, ModelError, ModelQuery, Outcome, ProblemClass, Schedule, SearchOutcome,
    SearchResult, Slice, SliceReport, Status, Strategy, StrategyConstraints, TICKS_PER_SECOND,
    TrainingMetadata, Workbench, read_problem,
};
pub use plica_saturate::{Clause, ClauseArena, ClauseId, Inference, Store};
pub use plica_smtlib::{CommandReader, CommandText};
pub use plica_tptp::{Error as ReadError, ReadErrorKind, ReadableStep, Reader, Source};
pub use problems::find_problems;
pub use prover::Prover;
pub use readable::parse_readable_steps;
pub use scan::smtlib::{is_check_sat, split_script};
pub use session::{Response, Session};
pub use shard::run_shard;
